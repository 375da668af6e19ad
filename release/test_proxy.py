"""The manual's nginx recipe: a class behind HTTPS, at a sub-path."""

import re
import shutil
import subprocess

from devices import as_a_command
from driving import free_port, tap, wait_for_port
from installing import ROOT, roll, run
from launching import showing
from playwright.sync_api import expect

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def test_a_class_plays_behind_nginx(tmp_path, chromium):
    assert shutil.which("nginx") and shutil.which("openssl"), "Install nginx and openssl."
    inner, outer = free_port(), free_port()
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    recipe = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1].replace("8877", str(inner))
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost"
    run("openssl", *request.split(), cwd=tmp_path)
    (tmp_path / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid pid; events {{}}
        http {{
            access_log off; {"".join(f"{name}_temp_path {name};" for name in TEMPORARY)}
            server {{
                listen 127.0.0.1:{outer} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
                {recipe}
            }}
        }}""",
        encoding="utf-8",
    )
    public = f"https://localhost:{outer}/seasons"
    contexts = [chromium.new_context(ignore_https_errors=True) for _ in range(2)]
    teacher, student = (context.new_page() for context in contexts)
    command = ["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with (
        as_a_command(tmp_path / "class", inner, f"--public-url={public}") as server,
        subprocess.Popen(command) as nginx,
    ):
        try:
            wait_for_port(outer, nginx)
            teacher.goto(server.teacher)
            desk = showing(teacher)
            assert teacher.url == f"{public}/teacher"
            expect(desk).to_contain_text(public)
            assert student.goto(f"{public}/teacher").status == 403

            student.goto(public)
            student.get_by_label("Code").fill(server.students[-6:].lower())
            student.keyboard.press("Enter")
            tap(showing(student), student.get_by_role("button", name="Join"))
            roll(showing(student))
            student.reload()
            expect(student.get_by_role("button", name="You are Fox")).to_be_visible()
            expect(desk).to_contain_text("1 of 1 here")
            cookies = [cookie for context in contexts for cookie in context.cookies()]
            assert {(c["path"], c["secure"], c["httpOnly"]) for c in cookies} == {
                ("/seasons/", True, True)
            }
            for link, text in (("Open the projector", "Join our class"), ("animal cards", "Fox")):
                with teacher.expect_popup() as opened:
                    teacher.get_by_role("link", name=link).click()
                expect(opened.value.get_by_role("heading", name=text)).to_be_visible()
        finally:
            nginx.terminate()
