@tool
## Work that runs once, on whichever thread comes to it first.

const Reader := preload("../read/reader.gd")

var reader := Reader.new()
var result: Variant

var _work: Callable
var _mutex := Mutex.new()
var _is_cancelled := false


## `work` takes a `Reader`, and returns the result.
func _init(work: Callable) -> void:
	_work = work


## Returns once the work is done, here or on another thread.
func run() -> void:
	_mutex.lock()
	if _work.is_valid() and not _is_cancelled:
		result = _work.call(reader)
	_work = Callable()
	_mutex.unlock()


## Drops the work, unless it has begun.
func cancel() -> void:
	_is_cancelled = true
