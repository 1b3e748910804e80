"""What one submission may use. Every limit can be set in the assignment file or with --limit."""

from collections.abc import Iterable

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from autograder.errors import UserError


class Limits(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    cell_seconds: float = Field(default=10, gt=0, description="CPU time for one cell")
    notebook_seconds: float = Field(default=60, gt=0, description="CPU time for all the cells")
    test_seconds: float = Field(default=5, gt=0, description="CPU time for one group of inputs")
    wait_factor: float = Field(default=3, ge=1, description="time idle, as a multiple of CPU time")
    memory_mb: int = Field(default=1024, gt=0, description="memory, beyond the loaded libraries")
    processes: int = Field(default=0, ge=0, description="other processes at one time")
    threads: int = Field(default=64, gt=0, description="threads at one time")
    disk_mb: int = Field(default=100, gt=0, description="files written")
    output_kb: int = Field(default=4, gt=0, description="printed text kept from a cell or call")
    upload_mb: int = Field(default=100, gt=0, description="a submission's size, unpacked")
    upload_files: int = Field(default=2000, gt=0, description="files in a submission")
    cells: int = Field(default=2000, gt=0, description="cells in a notebook")
    reply_mb: int = Field(default=4, gt=0, description="what one group of calls returns")
    reply_depth: int = Field(default=20, gt=0, le=100, description="nesting of a returned value")

    def named(self, limit: str) -> str:
        """A limit as it appears in a message: `the limit memory_mb = 1024`."""
        return f"the limit {limit} = {getattr(self, limit):g}"

    def changed(self, settings: Iterable[str]) -> "Limits":
        """These limits, with changes written as `NAME=VALUE`."""
        changes = dict(setting.replace(" ", "").partition("=")[::2] for setting in settings)
        try:
            return Limits.model_validate(self.model_dump() | changes)
        except ValidationError as error:
            first = error.errors()[0]
            problem = first["msg"] if first["loc"][0] in Limits.model_fields else "no such limit"
            raise UserError(
                f"--limit {first['loc'][0]}: {problem}. Write NAME=VALUE, where NAME is one of "
                f"{', '.join(Limits.model_fields)}."
            ) from None
