#pragma once

#include "core/import/layouts/typed/typed_lines.h"
#include "core/import/times/time_parser.h"

namespace wmlab {

/// A typed line whose text still lies in the line, or in the parser that read it.
struct TypedView {
    TypedLine::Kind kind = TypedLine::Kind::Blank;
    /// For `/wait` and `/restart`, `ts` is the duration.
    Record record;
    std::string_view key;
    std::string_view timeText;
    std::string_view valueText;
    ParsedTime time;
    /// It has a command, `p=` or `s=`, which no other layout has.
    bool hasOwnSyntax = false;
};

/// Reads typed lines one after another without allocating.
class TypedSyntax {
public:
    /// `near` is as for parseTypedLine().
    explicit TypedSyntax(TimeRules rules, std::optional<Millis> near = {}) : m_times(std::move(rules)), m_near(near) {}

    /// Returns false for a bad line. The view holds until the next call.
    bool parse(std::string_view line, TypedView& view);
    /// The error message for the last bad line, whose text must still exist.
    QString problem() const;
    TimeParser& times() { return m_times; }

private:
    enum class Fault { Time, NoTime, Quote, Command, Wait, Down, ShortWait, Value, Partition, Stream, Extra };

    bool fail(Fault fault, std::string_view word);
    bool parseCommand(std::string_view word, std::string_view rest, TypedView& view);
    bool parseWait(std::string_view written, Fault fault, TypedView& view);
    bool takeQuotedKey(std::string_view& rest, TypedView& view);
    bool takeTime(std::string_view& rest, TypedView& view);
    void readTimeOfDay(TypedView& view);
    bool parseTail(std::string_view rest, TypedView& view);

    TimeParser m_times;
    std::optional<Millis> m_near;
    std::string m_key;
    std::string m_narrow;
    Fault m_fault = Fault::Time;
    ParsedTime::Fault m_timeFault = ParsedTime::Fault::None;
    std::string_view m_word;
};

/// The rules by which `--ts` and typed times are read.
TimeRules timeRulesOf(const ReadOptions& options);

/// Whether a duration that was read as `duration` is not 0, and yet less than a millisecond.
bool isLostInRounding(std::string_view written, Millis duration);

/// Error messages that the console and files share.
QString belowMillisecond(std::string_view written);
QString inputHasEnded();

} // namespace wmlab
