"""The formulas that read what was typed: its number or its class, and whether it is doubtful."""

from ...encoding import CategoryCode
from ...grammar import MAX_MAGNITUDE
from ..plan import Derived, Field
from .spelling import Facts, expression, literal, place_of


def given(field: Field, at: Facts, typed: str) -> dict[str, str]:
    """A formula for each of the facts that follow from the `typed` cell."""
    is_class = isinstance(field.code, CategoryCode)
    text = {"text": f'IF(ISERROR({typed}),"",{typed}&"")'}
    return text | (_class(field, at) if is_class else _number(field, at, typed))


def derived(column: Derived, at: Facts, sources: dict[str, Facts]) -> dict[str, str]:
    operands = {name: facts["counts_as"] for name, facts in sources.items()}
    value = expression(column.operation.formula, **operands)
    value = f'IF(ABS({value})<={MAX_MAGNITUDE:G},{value},"")'
    if column.operation.undefined:
        value = f'IFERROR({value},"")'
    # A source that is no number must spoil the prediction, rather than pass for a gap.
    total = "+".join(operands.values())
    gaps = "+".join(facts["is_missing"] for facts in sources.values())
    return {
        "read": f'IF(ISERROR({total}),{total},IF({gaps}>0,"",{value}))',
        "is_missing": f"IF(ISTEXT({at['read']}),1,0)",
        "counts_as": f"IF({at['is_missing']}=1,{at['fill']},{at['read']})",
    }


def is_same(text: str, name: str) -> str:
    """1 or 0. Either may be a range.

    MATCH and = ignore case, and MATCH has wildcards. TRIM also shrinks the spaces within a name,
    so SUBSTITUTE makes sure that only those around it differ.
    """
    is_within = f'LEN(SUBSTITUTE({text},{name},""))<LEN({text})'
    return f"EXACT(TRIM({text}),TRIM({name}))*({is_within})"


def match(at: Facts, name: str, key: str) -> str:
    """2 if the class was typed, 1 if another spelling of it was, or 0. Both may be ranges."""
    return f'IF({is_same(at["text"], name)},2,({key}<>"")*EXACT({at["read"]},{key}))'


def _number(field: Field, at: Facts, typed: str) -> dict[str, str]:
    notation, read = field.column.notation, at["read"]
    bare = f"TRIM({at['text']})"
    for old, new in ((at["unit"], ""), ('"$"', ""), ('"("', "-"), ('")"', "")):
        bare = f'SUBSTITUTE({bare},{old},"{new}")'
    from_text = _number_from_text(at["bare"], notation.decimal or ".")
    is_word = _is_among(f"LOWER(TRIM({at['text']}))", at["missing_words"])
    is_code = "".join(f",{read}={literal(number)}" for number in notation.missing_numbers)
    is_code = f"IF(ISNUMBER({read}),IF(OR(FALSE{is_code}),1,0),0)" if is_code else "0"
    is_beyond = f"IF(OR({read}<{at['low']},{read}>{at['high']}),1,0)"
    number = f'IF(ISNUMBER({read}),{read},VALUE("not a number"))'
    return {
        "bare": bare,
        "read": f'IF(ISNUMBER({typed}),{typed},IFERROR({from_text},""))',
        "is_missing": f"IF({is_word},1,{is_code})",
        "counts_as": f"IF({at['is_missing']}=1,{at['fill']},{number})",
        "is_doubtful": f"IF({at['is_missing']}=1,0,IF(ISNUMBER({read}),{is_beyond},0))",
    }


def _number_from_text(text: str, own: str) -> str:
    """A spreadsheet turns most of what is typed into numbers itself. This is for what is left."""
    other = "," if own == "." else "."
    digits = f'SUBSTITUTE(SUBSTITUTE({text},"-",""),"%","")'
    first = f'FIND("{other}",{digits}&"{other}")'
    is_grouped = (
        f'AND(LEFT(RIGHT({digits},4),1)="{other}",LEFT({digits},1)<>"0",{first}>1,{first}<5)'
    )
    is_own = f'OR(ISNUMBER(FIND("{own}",{text})),{first}>LEN({digits}),{is_grouped})'
    by_own, by_other = (
        f'_xlfn.NUMBERVALUE({text},"{a}","{b}")' for a, b in ((own, other), (other, own))
    )
    return f'IF({text}="","",IF({is_own},{by_own},{by_other}))'


def _class(field: Field, at: Facts) -> dict[str, str]:
    lower, key, best = at["bare"], at["read"], at["best"]
    stem = f'IF(AND(LEN({lower})>1,RIGHT({lower},1)="."),LEFT({lower},LEN({lower})-1),{lower})'
    is_word = ",".join(_is_among(each, at["missing_words"]) for each in (lower, key))
    place = f"IF({best}>0,{place_of(best, at['matches'], len(field.classes))},0)"
    return {
        "bare": f"LOWER(TRIM({at['text']}))",
        "read": f'IF({lower}="true","1",IF({lower}="false","0",'
        f'IF(ISNUMBER(VALUE({lower})),VALUE({lower})&"",{stem})))',
        "best": f"MAX({at['matches']})",
        "is_missing": f"IF(AND({best}<2,OR({is_word})),1,0)",
        "counts_as": f"IF({at['is_missing']}=1,{at['fill']},{place})",
        "is_doubtful": f"IF({at['is_missing']}+{best}=0,1,0)",
    }


def _is_among(text: str, words: str) -> str:
    return f'ISNUMBER(FIND("|"&{text}&"|",{words}))'
