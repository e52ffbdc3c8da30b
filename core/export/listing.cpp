#include "core/export/listing.h"

#include "core/formats/settings_json.h"

namespace wmlab {
namespace {

void collectChanges(const QJsonValue& from, const QJsonValue& to, const QString& path, QStringList& changed) {
    if (from.isArray() || to.isArray()) {
        for (qsizetype index = 0; index < std::max(from.toArray().size(), to.toArray().size()); ++index)
            collectChanges(from[index], to[index], QString("%1[%2]").arg(path).arg(index), changed);
    } else if (from.isObject() || to.isObject()) {
        QStringList names = from.toObject().keys() + to.toObject().keys();
        names.removeDuplicates();
        for (const QString& name : names)
            collectChanges(from[name], to[name], path.isEmpty() ? name : path + u'.' + name, changed);
    } else if (from != to) {
        changed << path;
    }
}

} // namespace

void Listing::add(const QString& text, const QStringList& settings) {
    for (const QString& line : text.split(u'\n'))
        lines.push_back({line, settings});
}

void Listing::note(const QString& sentence) {
    if (!notes.contains(sentence))
        notes << sentence;
}

QString Listing::text() const {
    QString all;
    for (const CodeLine& line : lines)
        all += line.text + u'\n';
    return all;
}

QString streamPath(std::size_t stream, const char* field) {
    return QString("streams[%1].%2").arg(stream).arg(field);
}

QStringList changedSettings(const Settings& from, const Settings& to) {
    QStringList changed;
    collectChanges(settingsToJson(from), settingsToJson(to), {}, changed);
    return changed;
}

} // namespace wmlab
