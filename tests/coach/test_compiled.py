from coach.compiled import kernel


def test_a_kernel_works_with_nowhere_to_keep_it():
    names = {}
    exec(compile("def double(x): return 2 * x", "/no/such/folder/double.py", "exec"), names)
    names["double"].__module__ = "elsewhere"
    assert kernel(names["double"])(21) == 42
