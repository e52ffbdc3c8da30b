#include "app/panels/import/input_source.h"

#include "core/io/load.h"

#include <QBuffer>
#include <QFileInfo>

namespace wmlab {

InputSource InputSource::file(const QString& path) {
    return {.name = QFileInfo(path).fileName(), .path = path};
}

bool InputSource::canBeReadAgain() const {
    const QFileInfo file(path);
    return path.isEmpty() || (file.isFile() && file.isReadable());
}

Preview InputSource::preview() const {
    return path.isEmpty() ? previewBytes(bytes, options) : previewFile(path, options);
}

LoadedInput InputSource::load(const Progress& progress) const {
    if (!path.isEmpty())
        return loadFile(path, options, progress);
    QBuffer buffer;
    buffer.setData(bytes);
    buffer.open(QIODevice::ReadOnly);
    return wmlab::load(buffer, name, options, progress);
}

} // namespace wmlab
