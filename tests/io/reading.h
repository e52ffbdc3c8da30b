#pragma once

#include "core/import/read_options.h"

namespace wmlab::test {

/// Options from flags as the command line takes them, such as `--ts 3 --skip-bad`. `~` stands for a space in a value.
ReadOptions optionsOf(const QString& flags);
LoadedInput loadBytes(QByteArray bytes, const QString& flags = {});
/// The records as typed lines with `; ` between them, or the error's message.
QString outcomeOf(const QByteArray& bytes, const QString& flags = {});

struct Case {
    QByteArray text;
    const char* expected;
    const char* flags = "";
};
/// Empty if the outcome is the expected one, and else a report.
QString misreadingOf(const Case& each);
/// The same where a refusal is expected, whose message holds the parts between `*` in order.
QString misrefusalOf(const Case& each);

QByteArray gzipped(const QByteArray& bytes);
QByteArray contentOf(const QString& relativePath);

} // namespace wmlab::test
