from . import bands as bands
from . import burnside as burnside
from . import latin as latin
from . import listing as listing
from . import templates as templates
