"""A job, with the inputs that it runs over and the processes that it runs in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from .executors import run_tasks
from .inputs import items_of
from .job import Item, Job, Outcome, Work, parcels, process, rendered, router_of

Parcels = Iterator[list[Item]]


@dataclass(frozen=True)
class Plan:
    job: Job
    inputs: Sequence[str]
    # Lists, tables and configs, which an output must not replace either.
    setting_files: Sequence[str]
    workers: int
    scheduler: str | None

    def in_format(self, format: str) -> "Plan":
        return replace(self, job=replace(self.job, format=format))

    def outcomes(
        self,
        names: Sequence[str],
        work: Work = rendered,
        screen: Callable[[Parcels], Parcels] = iter,
    ) -> Iterator[Outcome]:
        """Reads the files in this process, and hands out the documents that `screen` passes on."""
        job = self.job
        # A bad setting should fail before any input is read or any worker is started.
        router_of(job)
        tasks = parcels(items_of(names, job.reading, has_workers=self.workers > 1))
        return run_tasks(
            partial(process, job, work=work), screen(tasks), self.workers, self.scheduler
        )
