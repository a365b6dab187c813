@tool
## The result of a job. It stays in memory for as long as anything holds it.

const Job := preload("job.gd")

var is_done := false
## It is null until the job is done, and may be after a failure.
var value: Variant
var bytes := 0
## The paths of the files that were faulty.
var faulty := PackedStringArray()
## It is null once it is done.
var job: Job

var _on_freed: Callable


## `on_freed` is given its bytes.
func _init(of_job: Job, on_freed: Callable) -> void:
	job = of_job
	_on_freed = on_freed


func _notification(what: int) -> void:
	if what != NOTIFICATION_PREDELETE:
		return
	if job:
		job.cancel()
	if _on_freed.is_valid():
		_on_freed.call(bytes)
