from formfill.learning.subjects import Learner


def ask(learner: Learner) -> None:
    """Have the learner refreshed soon."""
