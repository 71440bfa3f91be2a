from .identification import Curves as Curves
from .identification import identification_curves as identification_curves
