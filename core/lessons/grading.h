#pragma once

#include "core/lessons/answers.h"

#include <stop_token>

class QIODevice;

namespace wmlab {

/// Marks files of answers by running them, and writes CSV with a row for each file. `lesson` is the teacher's, worked
/// out. Returns why any file could not be marked, which its row says too. Throws InputError or Cancelled.
QStringList writeGrades(const Lesson& lesson, const QStringList& paths, QIODevice& out,
                        const std::stop_token& stop = {});

} // namespace wmlab
