extends Logger
## Collects the errors and the warnings that Godot logs, from any thread.

var _messages := PackedStringArray()
var _mutex := Mutex.new()


## Those since the last call.
func take() -> PackedStringArray:
	_mutex.lock()
	var taken := _messages
	_messages = PackedStringArray()
	_mutex.unlock()
	return taken


func _log_error(
	_function: String,
	file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	# Jolt warns when its threads fall behind, as they do while tests step it as fast as they can.
	if "jolt_job_system" in file:
		return
	_mutex.lock()
	_messages.append(code + rationale)
	_mutex.unlock()
