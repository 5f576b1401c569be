"""The exported ONNX, checked by onnx and run by onnxruntime."""

import numpy as np
import pytest
from exported import metadata, onnx_outputs, runtime_for

from .cases import AWKWARD, CASES, assert_agrees, outputs_of


@pytest.mark.parametrize("name", CASES)
def test_agrees_with_predict_on_a_batch(name, tmp_path):
    case = CASES[name]
    runtime = runtime_for(case.model, tmp_path)
    *predictions, outputs = onnx_outputs(runtime, case.model, case.rows)
    assert_agrees(case, zip(*predictions, strict=True))
    np.testing.assert_allclose(outputs, outputs_of(case), 1e-9, 1e-9)


def test_its_tensors_are_those_documented(tmp_path):
    runtime = runtime_for(CASES["joined"].model, tmp_path)
    tensors = [*runtime.get_inputs(), *runtime.get_outputs()]
    assert [(tensor.name, tensor.type, tensor.shape) for tensor in tensors] == [
        ("numbers", "tensor(double)", ["batch", 2]),
        ("categories", "tensor(string)", ["batch", 4]),
        ("a", "tensor(double)", ["batch"]),
        ("b", "tensor(string)", ["batch"]),
        ("c", "tensor(double)", ["batch"]),
        ("outputs", "tensor(double)", ["batch", 3]),
    ]


def test_a_standard_gives_way_to_a_fixed_name(tmp_path):
    runtime = runtime_for(CASES["no numbers"].model, tmp_path)
    assert [tensor.name for tensor in runtime.get_outputs()] == ["numbers_", "outputs"]


def test_names_stay_text(tmp_path):
    found = metadata(runtime_for(CASES["awkward names"].model, tmp_path))
    assert found["standards"] + found["categories"] + found["numbers"] == AWKWARD
    assert found["outputs"] == found["classes"][AWKWARD[0]] == sorted(AWKWARD)
