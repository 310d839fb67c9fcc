"""Writes patients.csv: invented records, in which a few conditions are made to go together."""

import csv
import random
from pathlib import Path

chance = random.Random(1)


def record(number: int) -> list[object]:
    age = chance.randint(18, 90)
    smoker = chance.random() < 0.25
    diabetes = chance.random() < 0.03 + 0.15 * (age > 60)
    conditions = [
        diabetes,
        chance.random() < (0.7 if diabetes else 0.08 + 0.2 * (age > 60)),
        chance.random() < (0.3 if smoker else 0.02),
        chance.random() < 0.08,
    ]
    return [number, age, "yes" if smoker else "no", *("yes" if has else "" for has in conditions)]


with Path(__file__).with_name("patients.csv").open("w", newline="") as file:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["patient_id", "age", "smoker", "dx_diabetes", "dx_hypertension", "dx_copd", "dx_migraine"])
    writer.writerows(map(record, range(1, 3001)))
