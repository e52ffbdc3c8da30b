#pragma once

#include <QStringList>

#include <span>
#include <string>
#include <vector>

namespace wmlab {

/// Finds the lists inside JSON objects as their text goes by, so that an object may be of any size.
class RecordLists {
public:
    /// `path` is the dotted path of the lists to keep, and may be empty.
    explicit RecordLists(const QString& path) : m_wanted(path.trimmed()) {}

    /// Turns all but those lists into spaces. Lines keep their numbers. Throws InputError past the limit on nesting.
    void keep(std::span<char> text);
    /// Throws InputError if there was no such list, or the object around it is cut off.
    void finish() const;
    /// The paths of the first few other lists of objects.
    const QStringList& others() const { return m_others; }

private:
    /// An object or list that is open, at the member or element that is going by.
    struct Level {
        bool isList = false;
        std::size_t index = 0;
        std::string name;
    };

    void takeSymbol(char sign);
    QString pathOf(std::size_t levels) const;

    QString m_wanted;
    QStringList m_others;
    std::vector<Level> m_levels;
    std::string m_string;
    /// How many brackets are open of the list that is kept.
    std::size_t m_keptDepth = 0;
    bool m_found = false;
    bool m_inString = false;
    bool m_escaped = false;
};

} // namespace wmlab
