#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wmlab {

/// The values inside one JSON object, and inside the JSON that its strings hold. It keeps its memory from row to row.
class JsonCells {
public:
    using Path = std::vector<std::string>;
    /// The last argument says whether the value lies inside a list.
    using Visitor = std::function<void(const Path&, std::string_view, bool)>;

    JsonCells();
    ~JsonCells();
    JsonCells(const JsonCells&) = delete;
    JsonCells& operator=(const JsonCells&) = delete;

    /// Returns whether the text is an object. The other calls are about the last one that was.
    bool open(std::string_view json);
    /// Empty for what is missing or null. The result lies in `scratch`, or holds until the next object.
    std::string_view value(std::span<const std::string> path, std::string& scratch);
    /// Of a list's elements it visits those at `indexes`.
    void visit(const std::set<std::size_t>& indexes, const Visitor& visitor);

private:
    struct Levels;
    std::unique_ptr<Levels> m_levels;
};

} // namespace wmlab
