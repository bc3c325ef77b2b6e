from . import batch as batch
