@tool
## Runs jobs on Godot's worker threads, the urgent ones first.
##
## All of its tasks have a low priority there. With a high one they could take every thread, and
## physics and drawing would wait for them.

const Job := preload("job.gd")

var _tasks: Array[int] = []

## It guards the three lists below.
var _mutex := Mutex.new()
var _urgent: Array[Job] = []
var _others: Array[Job] = []
var _finished: Array[Job] = []


func add(job: Job, is_urgent: bool) -> void:
	_mutex.lock()
	(_urgent if is_urgent else _others).append(job)
	_mutex.unlock()
	_tasks.append(WorkerThreadPool.add_task(_run_next))


## The jobs that have been done since the last call.
func take_finished() -> Array[Job]:
	while not _tasks.is_empty() and WorkerThreadPool.is_task_completed(_tasks[0]):
		WorkerThreadPool.wait_for_task_completion(_tasks.pop_front())
	_mutex.lock()
	var taken := _finished
	_finished = []
	_mutex.unlock()
	return taken


## Drops the jobs that have not begun, and waits for the rest.
func stop() -> void:
	_mutex.lock()
	_urgent.clear()
	_others.clear()
	_mutex.unlock()
	for task: int in _tasks:
		WorkerThreadPool.wait_for_task_completion(task)
	_tasks.clear()


func _run_next() -> void:
	_mutex.lock()
	var job: Job = (_others if _urgent.is_empty() else _urgent).pop_front()
	_mutex.unlock()
	if job == null:
		return
	job.run()
	_mutex.lock()
	_finished.append(job)
	_mutex.unlock()
