"""The model that knows nothing of an item but its length."""

from tgbench.contracts.model import Model
from tgbench.models.calibration import NearestNeighbour, length

MODEL = Model("length alone", NearestNeighbour(length), self_contained=True)
