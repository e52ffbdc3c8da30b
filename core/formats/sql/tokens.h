#pragma once

#include "core/text/input_error.h"

#include <QStringList>

#include <span>
#include <vector>

/// A Flink SQL script as a tree of tokens, nested by its brackets. There is no full parser: the planner takes the
/// tokens that it understands, and lists the rest as left out.
namespace wmlab::sql {

struct Token {
    enum class Kind { Word, QuotedName, String, Number, Symbol, Brackets, Hint };

    Kind kind;
    /// Without quotes. For brackets, the opening one.
    QString text;
    int line;
    /// Its place in the script.
    qsizetype begin;
    qsizetype end;
    /// What is within brackets or a hint.
    std::vector<Token> inner;

    /// Whether it is that keyword or symbol.
    bool is(const char* word) const;
    bool isAny(std::initializer_list<const char*> words) const;
    bool isName() const { return kind == Kind::Word || kind == Kind::QuotedName; }
    bool isGroup() const { return kind == Kind::Brackets && text == u'('; }
};
using Tokens = std::span<const Token>;

/// Throws InputError, also past the limits on size and depth.
std::vector<Token> tokenize(const QString& script);

InputError errorAt(int line, const QString& problem);

/// The tokens on one line, cut short if they are many, for quoting in a message.
QString excerptOf(Tokens tokens);

bool startsWith(Tokens tokens, std::initializer_list<const char*> words);
/// Takes the words off the front, if they are there.
bool take(Tokens& tokens, std::initializer_list<const char*> words);
/// Takes a dotted name off the front. Empty if there is none.
QStringList takePath(Tokens& tokens);
/// The place where the words first follow each other, or the size. It does not look into brackets.
std::size_t find(Tokens tokens, std::initializer_list<const char*> words);
/// Whether the keyword or symbol is anywhere, in brackets too.
bool mentions(Tokens tokens, const char* word);
/// Leaves out empty parts.
std::vector<Tokens> split(Tokens tokens, const char* separator = ",");
/// Without brackets around the whole.
Tokens unwrapped(Tokens tokens);
/// The arguments, if the whole is a call of that function.
std::optional<std::vector<Tokens>> argumentsOf(Tokens tokens, const char* function);

} // namespace wmlab::sql
