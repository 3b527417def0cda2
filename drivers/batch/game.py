from drivers.batch.sport import Job, Outcome, Result

__all__ = ["Job", "Outcome", "Result"]
