#include "core/text/files/system.h"

#include <QElapsedTimer>
#include <qt_windows.h>

#include <fcntl.h>
#include <io.h>

#include <array>
#include <span>

extern "C" int __wgetmainargs(int* argc, wchar_t*** argv, wchar_t*** environment, int expandsWildcards, int* newMode);

namespace wmlab {
namespace {

/// Turns off the compiling of regular expressions. Compiled ones keep a stack for each thread, and MinGW frees a
/// thread's variables before it destroys them (GCC's bug 83562). The program would crash whenever such a thread ends.
[[maybe_unused]] const bool kPatternsAreInterpreted = qputenv("QT_ENABLE_REGEXP_JIT", "0");

HANDLE nativeOf(int handle) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(handle));
}

HANDLE openShared(const QString& path, DWORD access) {
    return CreateFileW(path.toStdWString().c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
}

/// Whether a key has been pressed. A console also signals mouse and focus events, which this discards.
bool hasKeys(HANDLE console) {
    std::array<INPUT_RECORD, 64> events{};
    DWORD count = 0;
    PeekConsoleInputW(console, events.data(), events.size(), &count);
    for (const INPUT_RECORD& event : std::span(events).first(count)) {
        if (event.EventType == KEY_EVENT && event.Event.KeyEvent.bKeyDown)
            return true;
    }
    if (count > 0)
        ReadConsoleInputW(console, events.data(), count, &count);
    return false;
}

/// Whether a read would return at once, if only to say that the input has ended.
bool isReady(HANDLE input) {
    DWORD count = 0;
    if (GetFileType(input) == FILE_TYPE_PIPE)
        return !PeekNamedPipe(input, nullptr, 0, nullptr, &count, nullptr) || count > 0;
    return !GetConsoleMode(input, &count) || hasKeys(input);
}

} // namespace

/// Windows' heap has no such setting.
void keepFreedMemory() {}

void setUpStandardStreams() {
    // The program has no console of its own, so that the window opens none.
    if (AttachConsole(ATTACH_PARENT_PROCESS)) {
        static const UINT usualCodePage = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        std::atexit([] { SetConsoleOutputCP(usualCodePage); });
    }
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        const bool isConnected = _fileno(stream) >= 0 && GetFileType(nativeOf(_fileno(stream))) != FILE_TYPE_UNKNOWN;
        if (!isConnected && std::freopen(stream == stdin ? "CONIN$" : "CONOUT$", "r+", stream) == nullptr)
            std::freopen("NUL", "r+", stream);
        if (!isTerminal(stream))
            _setmode(_fileno(stream), _O_BINARY);
    }
}

/// Windows has no such limit.
void surviveFileSizeLimit() {}

QStringList programArguments(int /*argc*/, char** /*argv*/) {
    // `argv` has lost every character that the system's code page lacks, so ask for the wide arguments.
    int count = 0;
    wchar_t** wide = nullptr;
    wchar_t** environment = nullptr;
    int newMode = 0;
    __wgetmainargs(&count, &wide, &environment, 1, &newMode);
    QStringList arguments;
    for (const wchar_t* argument : std::span(wide, static_cast<std::size_t>(count)))
        arguments << QString::fromWCharArray(argument);
    return arguments;
}

bool isTerminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(nativeOf(_fileno(stream)), &mode);
}

int openWithoutBlocking(const QString& path) {
    const HANDLE file = openShared(path, GENERIC_READ);
    return file == INVALID_HANDLE_VALUE ? -1 : _open_osfhandle(reinterpret_cast<intptr_t>(file), _O_RDONLY | _O_BINARY);
}

bool isAnotherFile(int handle, const QString& path) {
    const HANDLE file = openShared(path, 0);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    BY_HANDLE_FILE_INFORMATION held{};
    BY_HANDLE_FILE_INFORMATION named{};
    const bool areKnown =
        GetFileInformationByHandle(nativeOf(handle), &held) && GetFileInformationByHandle(file, &named);
    CloseHandle(file);
    return areKnown && (held.nFileIndexLow != named.nFileIndexLow || held.nFileIndexHigh != named.nFileIndexHigh);
}

std::optional<qint64> readWithin(int millis, int handle, char* data, qint64 size) {
    const HANDLE input = nativeOf(handle);
    QElapsedTimer waited;
    // A pipe cannot be waited for. It holds only 4 KB, so sleeping at once would starve a fast writer.
    for (waited.start(); !isReady(input); Sleep(waited.elapsed() < 1 ? 0 : 1)) {
        if (waited.elapsed() >= millis)
            return std::nullopt;
    }
    DWORD count = 0;
    if (ReadFile(input, data, static_cast<DWORD>(std::min<qint64>(size, 1 << 20)), &count, nullptr))
        return count;
    return GetLastError() == ERROR_BROKEN_PIPE ? 0 : -1;
}

} // namespace wmlab
