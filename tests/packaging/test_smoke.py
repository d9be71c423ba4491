import subprocess
import sys


def smoke_test(fault=""):
    program = f"{fault}\nfrom rolegend_desktop.cli import main\nexit(main(['smoke-test']))"
    return subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")


def test_it_passes_and_leaves_the_users_files_alone(home):
    result = smoke_test()
    assert result.returncode == 0, result.stderr
    assert result.stdout.endswith("The smoke test passed.\n")
    assert not home.exists()


def test_a_library_missing_from_a_build_fails_it():
    result = smoke_test("import sys; sys.modules['python_calamine'] = None")
    assert result.returncode == 2
    assert "python_calamine" in result.stderr
