extends SceneTree
## Runs each `test_…` method of the suites that follow `--`, such as `physics` or `physics:walker`.
## It stops after the first that fails.

const Log := preload("log.gd")
const Suite := preload("suite.gd")

var _errors := Log.new()


func _initialize() -> void:
	OS.add_logger(_errors)
	await process_frame
	var tests := 0
	for argument in OS.get_cmdline_user_args():
		var script: GDScript = load("res://tests/%s_test.gd" % argument.get_slice(":", 0))
		var part := argument.get_slice(":", 1) if ":" in argument else "test"
		for method: Dictionary in script.get_script_method_list():
			var name: String = method.name
			if name.begins_with("test_") and part in name:
				tests += 1
				if not await _passes(script, name):
					quit(1)
					return
	print("%d tests passed." % tests)
	quit(0 if tests > 0 else 1)


func _finalize() -> void:
	OS.remove_logger(_errors)


## A test fails if it checks nothing, or leaves any error or warning in the log.
func _passes(script: GDScript, name: String) -> bool:
	var suite: Suite = script.new()
	suite.errors = _errors
	root.add_child(suite)
	await suite.call(name)
	# It may have ended within a signal of one of its own nodes.
	await process_frame
	var has_checked := suite.checks > 0
	suite.free()
	var passed := _errors.take().is_empty() and has_checked
	print("%s %s" % ["ok    " if passed else "FAILED", name.trim_prefix("test_").replace("_", " ")])
	return passed
