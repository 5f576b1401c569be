import numpy as np
import pytest
from exported import c_answers, onnx_outputs, python_answers, runtime_for, workbook_answers
from sklearn import metrics
from tables import column, faults

from backproplab.engine import InputError, open_project, save, score, train

ROWS = [[heat, 0.5] for heat in np.linspace(-2, 4, 9).tolist()]


def in_onnx(model, rows, folder):
    return [[each] for each in onnx_outputs(runtime_for(model, folder), model, rows)[0]]


@pytest.mark.parametrize("names", [("no", "yes"), (0, 1)])
@pytest.mark.parametrize("answers", [python_answers, c_answers, in_onnx, workbook_answers])
def test_a_saved_threshold_decides_predictions_and_exports(names, answers, tmp_path):
    save(train(faults(names=names), hidden=(), threshold=0.08), tmp_path / "faults.bplab")
    model = open_project(tmp_path / "faults.bplab").model
    given, _, chances = model.predict(ROWS, chances=True).values()
    assert ((chances > 0.08) & (chances < 0.5)).any()
    assert list(given) == [names[int(each > 0.08)] for each in chances]
    assert [each for (each,) in answers(model, ROWS, tmp_path)] == list(given)


def test_scores_at_a_threshold_agree_with_scikit_learn():
    run = train(table := faults(), validation=0, cycles=40, threshold=0.1)
    truth, answers = column(table, "fault").texts(), run.model.predict(table)["fault"]
    summary = score(run).summary()["training"]
    precision, recall, *_ = metrics.precision_recall_fscore_support(truth, answers)
    assert list(summary["recall"]["fault"].values()) == pytest.approx(recall)
    assert list(summary["precision"]["fault"].values()) == pytest.approx(precision)
    assert summary["balanced_accuracy"] == pytest.approx(
        metrics.balanced_accuracy_score(truth, answers)
    )
    counts = [list(line.values()) for line in summary["confusion"]["fault"].values()]
    assert counts == metrics.confusion_matrix(truth, answers).tolist()


def test_a_threshold_alone_does_not_set_a_saved_run_training(tmp_path):
    save(first := train(faults(), cycles=20), tmp_path / "faults.bplab")
    again = train(open_project(tmp_path / "faults.bplab"), threshold=0.2)
    assert (again.cycle, again.model.threshold) == (first.cycle, 0.2)
    assert np.array_equal(again.model.network.parameters, first.model.network.parameters)


@pytest.mark.parametrize("threshold", [0, 1, -0.1, 50, float("nan"), "half"])
def test_a_threshold_is_a_chance(threshold):
    with pytest.raises(InputError, match="between 0 and 1"):
        train(faults(), threshold=threshold)


def test_weights_find_more_of_a_rare_class_in_new_rows():
    plain, weighted = (
        score(train(faults(), class_weights=weights), faults(4_000, seed=1)).sets["test"].classes[0]
        for weights in ("none", "balanced")
    )
    assert weighted.recalls["yes"] > plain.recalls["yes"] + 0.3
    assert weighted.balanced_accuracy > plain.balanced_accuracy + 0.1
