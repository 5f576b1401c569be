import json

from tables import as_csv, faults

from backproplab.app.cli.main import main


def test_each_class_is_printed_as_the_json_has_it(tmp_path, capsys):
    words = ["train", str(as_csv(faults(), tmp_path / "faults.csv")), "--threshold", "0.1"]
    words += ["--test", str(as_csv(faults(seed=1), tmp_path / "later.csv")), "--by-class"]
    assert main([*words, "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)["scores"]["test"]
    assert main(words) == 0
    said = capsys.readouterr()
    recall, precision, area = (
        scores[k]["fault"]["yes"] for k in ("recall", "precision", "roc_auc")
    )
    rows = sum(scores["confusion"]["fault"]["yes"].values())
    wanted = ["yes", str(rows), f"{recall:.1%}", f"{precision:.1%}", f"{area:.3f}"]
    assert said.out.splitlines()[-1].split()[:5] == wanted
    assert "'fault' is answered with 'yes' when its chance is above 0.1." in said.err


def test_flags_for_classes_say_when_they_do_nothing(capsys):
    assert main(["train", "--example", "iris", "--cycles", "1", "--threshold", "0.3"]) == 0
    assert "--threshold has no effect" in capsys.readouterr().err
    assert main(["train", "--example", "sine", "--cycles", "1", "--class-weights", "balanced"]) == 0
    assert "--class-weights has no effect" in capsys.readouterr().err


def test_a_threshold_that_runs_backwards_is_given_one_that_finds_the_rare_class(tmp_path, call):
    path = as_csv(faults(names=("ok", "fail")), tmp_path / "faults.csv")

    def trained(threshold):
        out, err = call("train", path, "--threshold", threshold, "--assess=off", "--json")
        return json.loads(out)["scores"]["training"]["recall"]["fault"]["fail"], err

    recall, said = trained(0.05)
    assert recall == 0 and "The threshold is for 'ok'" in said
    recall, said = trained(said.split("try --threshold ")[1].split(".\n")[0])
    assert recall > 0.6 and "finds fewer" not in said
