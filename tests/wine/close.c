// Tells a process that its console is closing, as Windows does: on a new thread, with five seconds to finish.
// Wine's own console sends no such event. usage: close PROCESS_ID

#include <stdlib.h>
#include <windows.h>

int main(int count, char **words) {
    if (count != 2) return 2;
    HANDLE process = OpenProcess(PROCESS_ALL_ACCESS, FALSE, atoi(words[1]));
    void *handlers = GetProcAddress(GetModuleHandleA("kernelbase"), "CtrlRoutine");
    HANDLE thread = CreateRemoteThread(process, NULL, 0, handlers, (void *)CTRL_CLOSE_EVENT, 0, NULL);
    if (!thread) return 1;
    WaitForSingleObject(thread, 5000);
    TerminateProcess(process, STATUS_CONTROL_C_EXIT);
    return 0;
}
