@tool
## When the main thread must stop, and leave the rest of its work to later frames.

var _end: float


func _init(milliseconds: float) -> void:
	_end = Time.get_ticks_usec() + 1000.0 * milliseconds


func has_passed() -> bool:
	return Time.get_ticks_usec() > _end
