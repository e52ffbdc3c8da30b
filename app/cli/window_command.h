#pragma once

#include <QStringList>

class QIODevice;

namespace wmlab {

/// `wmlab [FILE | -] [flags]`: opens the window, and returns the exit status once it is closed.
/// It makes the application itself, so that --help and bad flags need no display.
int openWindow(int& argc, char** argv, QIODevice& out, QIODevice& err);

} // namespace wmlab
