"""Users' files. Every command reads and writes through here.

One rule holds: a source file, or a file whose name we chose, is never lost unless we wrote it and
it is unchanged. A source file in the way is refused. A name that we chose is written with
`write_keeping`, which keeps a backup, or with `create`. Several outputs are written `together`.

seal    a file's last line, with a hash of the rest: it shows that the file is as we wrote it
draft   a hidden file that takes an output's place once all outputs are whole
stream  an output that cannot be replaced: a device, a pipe, or `/dev/stdout`
"""

from gridwright.files.checks import check_outputs as check_outputs
from gridwright.files.checks import is_executable_format as is_executable_format
from gridwright.files.checks import is_program as is_program
from gridwright.files.checks import naming_failures as naming_failures
from gridwright.files.checks import sealed as sealed
from gridwright.files.inputs import KIB as KIB
from gridwright.files.inputs import MIB as MIB
from gridwright.files.inputs import STDIN as STDIN
from gridwright.files.inputs import FilePath as FilePath
from gridwright.files.inputs import FileTooLargeError as FileTooLargeError
from gridwright.files.inputs import decode as decode
from gridwright.files.inputs import naming_source as naming_source
from gridwright.files.inputs import parse_file as parse_file
from gridwright.files.inputs import read_text as read_text
from gridwright.files.inputs import size_in_words as size_in_words
from gridwright.files.inputs import source_name as source_name
from gridwright.files.outputs import Warn as Warn
from gridwright.files.outputs import create as create
from gridwright.files.outputs import holds as holds
from gridwright.files.outputs import together as together
from gridwright.files.outputs import write_bytes as write_bytes
from gridwright.files.outputs import write_keeping as write_keeping
from gridwright.files.outputs import write_text as write_text
from gridwright.files.outputs import writing as writing
