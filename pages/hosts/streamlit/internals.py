"""All the Python that rests on how Streamlit works inside."""

from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def forget_upload(file: UploadedFile) -> None:
    """Streamlit would keep every upload until the session ends."""
    context = get_script_run_ctx()
    assert context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager)
    context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
