"""What `irview` loads when it is first asked for."""

from ._cprint import cprint as cprint
from ._options import Options as Options
from ._record import Recording as Recording
from ._record import record as record
from ._subjects import code as code
from ._subjects import diff as diff
from ._subjects import passes as passes
from ._subjects import remarks as remarks
from ._subjects import stages as stages
from ._subjects import summary as summary
from ._subjects import view as view
from ._view import Stat as Stat
from ._view import Step as Step
from ._view import View as View
