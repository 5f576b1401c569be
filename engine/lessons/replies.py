"""What is said to a try."""

from ..language import tr
from .lesson import Step
from .marking import is_near
from .quantities import Quantity
from .records import Try

_SLIPS = {
    "no-bias": tr("The bias is left out. Add it to the products."),
    "bias-sign": tr("The bias has the wrong sign."),
    "product-sign": tr("The product of {source} and its weight has the wrong sign."),
    "term-sign": tr("One term of the sum has the wrong sign."),
    "no-weights": tr("The values are added without being multiplied by their weights."),
    "sums-passed": tr("The sums of the layer before are used. A neuron passes on its value."),
    "no-activation": tr("That is still the sum. Put it through the activation."),
    "exponent-sign": tr("The exponent has the wrong sign. The sigmoid is 1 / (1 + e^−z)."),
    "error-sign": tr("The sign is wrong. The error is the standard minus the output."),
    "blame-no-weight": tr("The delta is passed back without being multiplied by the weight."),
    "blame-of-error": tr("The output's error is passed back. It should be the output's delta."),
    "blame-new-weight": tr("The changed weight is used. Blame goes back through the old one."),
    "slope-of-sum": tr("The slope is worked out from the sum. Use the neuron's value."),
    "half-slope": tr("One factor of the slope is missing. The sigmoid's is value × (1 − value)."),
    "no-slope": tr("The slope is forgotten. Multiply by it."),
    "no-rate": tr("The rate is forgotten. Multiply by it."),
    "no-source": tr("The value that comes in along the edge is forgotten. Multiply by it."),
    "delta-only": tr("The rate and the incoming value are both forgotten. Multiply by them."),
    "own-value": tr("The value at the wrong end of the edge is used. Take the one that comes in."),
    "subtracted": tr("The change is subtracted. Delta already points downhill, so add it."),
    "change-only": tr("That is only the change. Add it to the old weight."),
    "sign": tr("The size is right, but the sign is wrong."),
    "rounded": tr("That is close, but rounded too far. Keep more decimals."),
    "last-step": tr("Your numbers are right as far as the last step. Do that one again."),
}


def reply_to(step: Step, attempt: Try) -> str:
    """What is said to a try, if anything can be. It is worded afresh from the record's ids."""
    if step.choices:
        place = int(attempt.given)
        return step.choices[place].reply if 0 <= place < len(step.choices) else ""
    if attempt.is_right or step.asked is None:
        return ""
    for number, reply in step.asked.wrong:
        if reply and is_near(attempt.given, number, step.asked.tolerance):
            return reply
    names, (kind, _, term) = step.setup.names, attempt.slip.partition(" ")
    at, slip = Quantity.with_id(attempt.at, names), _SLIPS.get(kind, "")
    if kind == "product-sign":
        edge = Quantity.with_id(attempt.at.replace("None", term), names)
        slip = slip.format(**names.ends(edge.place)) if edge else _SLIPS["term-sign"]
    if at is None or at == step.quantity:
        return slip
    if slip:
        text = tr("Your number first goes astray at “{step}”. {slip}")
        return text.format(step=at.label(names), slip=slip)
    return tr("Your working first goes astray at “{step}”.", step=at.label(names))
