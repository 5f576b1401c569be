"""Try Many, for a script or a notebook."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from .errors import InputError
from .given_samples import source_of
from .language import tr

if TYPE_CHECKING:
    from .trials import Comparison


def try_many(
    source: Any,
    y: Any = None,
    *,
    vary: Mapping[str, Iterable[Any]] | None = None,
    seeds: int | None = None,
    test_folds: int | None = None,
    executor: Executor | None = None,
    cluster: Any = None,
    **settings: Any,
) -> "Comparison":
    """Train every combination of the values in `vary`, and rank them on the same rows.

    `source` and `y` are as for `train`. `cluster` is a Dask scheduler's address, or a client.
    """
    from .trials import Cluster, Comparison, plan_trials

    if executor is not None and not isinstance(executor, Executor):
        raise InputError(
            tr("The executor must be one of concurrent.futures. For Dask, use cluster=.")
        )
    if executor is not None and cluster is not None:
        raise InputError(tr("Give an executor or a cluster, not both."))
    source, unused = source_of(source, y, settings)
    if unused is not None:
        raise InputError(
            tr(
                "Name the values to try, as in {example}.",
                example="try_many(table, vary={'rate': [1, 2]})",
            )
        )
    comparison = Comparison(plan_trials(source, vary or {}, seeds, test_folds, settings))
    with ExitStack() as stack:
        comparison.run(executor if cluster is None else stack.enter_context(Cluster(cluster)))
    return comparison
