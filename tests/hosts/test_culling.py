from types import SimpleNamespace

from loops import run

from seasonkit.hosts.notebook import culling


def test_only_a_kernel_with_no_page_and_no_notebook_is_stopped_and_only_after_a_wait():
    connections, stopped, alone_since = {"gone": 0, "open": 1, "notebook": 0, "back": 0}, [], {}

    async def list_sessions():
        return [{"kernel": {"id": "notebook"}}]

    async def shutdown_kernel(kernel):
        stopped.append(kernel)

    server = SimpleNamespace(
        session_manager=SimpleNamespace(list_sessions=list_sessions),
        kernel_manager=SimpleNamespace(
            list_kernels=lambda: [{"id": k, "connections": n} for k, n in connections.items()],
            shutdown_kernel=shutdown_kernel,
        ),
    )
    run(culling.cull(server, alone_since))
    assert stopped == []
    connections["back"] = 1
    alone_since = {kernel: since - culling.GRACE_SECONDS for kernel, since in alone_since.items()}
    run(culling.cull(server, alone_since))
    assert stopped == ["gone"]
