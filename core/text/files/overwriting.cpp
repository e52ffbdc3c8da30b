#include "core/text/files/overwriting.h"

#include "core/text/input_error.h"
#include "core/text/tr.h"

#include <QDateTime>
#include <QFileInfo>

#include <filesystem>

namespace wmlab {

FileStamp FileStamp::of(const QString& path) {
    const QFileInfo file(path);
    if (!file.exists())
        return {path};
    return {path, file.size(), file.lastModified().toMSecsSinceEpoch()};
}

bool FileStamp::isOutdated() const {
    return QFileInfo::exists(path) && of(path) != *this;
}

void requireNotAnInput(const QString& output, const QStringList& inputs) {
    for (const QString& input : inputs) {
        const QFileInfo source(input == u'-' ? QString("/dev/stdin") : input);
        // An error only means that one of the two is no file.
        std::error_code ignored;
        if (std::filesystem::equivalent(source.filesystemFilePath(), QFileInfo(output).filesystemFilePath(), ignored))
            throw InputError(output,
                             Tr::tr("This file is also an input, and writing would replace it. Choose another name."));
    }
}

} // namespace wmlab
