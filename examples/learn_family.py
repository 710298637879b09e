"""Learn who is a grandmother from one family, and find the grandmothers of another."""

from pathlib import Path

import ilp
from ilp.syntax.writer import write_term

family = Path(__file__).parent / "family"

model = ilp.learn([ilp.example("family"), family / "grandmother.pl"], target="grandmother")
print(model)

for prediction in model.explain(family / "second.pl"):
    print(write_term(prediction.example))
