//! What to write instead, for each mistake of syntax.

pub(super) const EMPTY: &str =
    "start with `Grid(size: (1000, 1000), control: Random(points: (5, 5), range: (0, 200)))`";
pub(super) const NAME: &str = "name what this is: a field as in `Raise(height: 5)`, \
    a choice as in `Heights([…])`, without quotes";
pub(super) const FIELD: &str = "write a field as `name: value`";
pub(super) const SEA_LEVEL: &str =
    "move it into `water` or the landscape, as in `landscape: Mountains(sea_level: 0)`";
pub(super) const REPEATED_FIELD: &str = "remove one of them";
pub(super) const NAMED_GROUP: &str =
    "give this group's fields in round brackets, with no name before them";
pub(super) const TOO_FEW_VALUES: &str = "add the missing values before this bracket";

pub(super) const NUMBER: &str =
    "write a plain number such as `12` or `0.5`, without quotes or a unit";
pub(super) const WHOLE_NUMBER: &str = "write a plain number such as `7`";
pub(super) const FRACTION: &str = "write one; a colour has three from 0 to 255";
pub(super) const OUT_OF_BOUNDS: &str = "write a smaller number, 0 or above";
pub(super) const UNIT: &str = "leave out the unit: lengths are metres, and angles degrees";
pub(super) const BOOLEAN: &str = "write one of the two, in lower case";
pub(super) const TEXT: &str = "put it in straight double quotes, as in `\"hills.png\"`";
pub(super) const BACKSLASH: &str = "write paths with forward slashes, as in `\"maps/hills.png\"`";

pub(super) const COMMA: &str = "put a comma after the previous value, or close its bracket";
pub(super) const GROUP_START: &str =
    "this takes round brackets, as in `(10, 20)`, `(amplitude: 3)` or `Ratio(0.5)`";
pub(super) const GROUP_END: &str = "remove the extra value, or add the missing comma or bracket";
pub(super) const LIST_START: &str =
    "put the items in square brackets, as in `[a, b]`, even if there is only one";
pub(super) const LIST_END: &str = "close the list, or add the missing comma";
pub(super) const UNMATCHED_BRACKET: &str = "look for a missing `]` or `)` before this bracket";
pub(super) const TOO_DEEP: &str = "join masks in one `All([…])` or `Any([…])`";
pub(super) const PAST_THE_END: &str =
    "a file holds one terrain; look for a bracket that closes too early";
pub(super) const COMMENT_END: &str = "end it, and each comment inside it, with `*/`";
pub(super) const CUT_SHORT: &str = "close every bracket and quote";
pub(super) const OTHER: &str = "compare this part with the recipe reference";

pub(super) const POINT: &str = "write `(x, z)`, the metres east and south, with no height";
pub(super) const ROAD_POINT: &str = "write `(x, z)`, the metres east and south, with no height: \
    a road takes its heights from the ground";
pub(super) const RIVER_POINT: &str = "write `(x, z)`, the metres east and south, with no height: \
    a river takes its heights from the ground";
