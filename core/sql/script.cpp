#include "core/sql/planner.h"
#include "core/text/tr.h"

#include <QRegularExpression>

namespace wmlab {
namespace sql {
namespace {

/// Finds `'password' = '…'` and the like, and credentials in a URL, from the last to the first.
void maskSecrets(Tokens tokens, QString& script) {
    static const QRegularExpression secretKey(
        "pass(word|wd|phrase)|secret|jaas|token|credential|(access|api|private|keystore)[-._]?key|user-info|authorization",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression secretValue(R"(://[^/\s:@]*:[^/\s@]*@|(password|pwd|secret|token)\s*=)",
                                                QRegularExpression::CaseInsensitiveOption);
    for (std::size_t place = tokens.size(); place-- > 0;) {
        const Token& token = tokens[place];
        maskSecrets(token.inner, script);
        const bool isValue = place > 1 && tokens[place - 1].is("=") && tokens[place - 2].text.contains(secretKey);
        if (token.kind == Token::Kind::String && (isValue || token.text.contains(secretValue)))
            script.replace(token.begin, token.end - token.begin, "'***'" + QString(token.text.count(u'\n'), u'\n'));
    }
}

/// Splits a script at semicolons and, since tutorials leave those out, before what can only start a statement.
std::vector<Tokens> statementsOf(Tokens script) {
    std::vector<Tokens> statements;
    for (Tokens rest : split(script, ";")) {
        std::size_t first = 0;
        bool hasQuery = false;
        for (std::size_t place = 1; place < rest.size(); ++place) {
            const Token& token = rest[place];
            const Token& before = rest[place - 1];
            const bool followsTable = rest[first].isAny({"CREATE", "SET"}) && !hasQuery && token.is("SELECT");
            hasQuery = hasQuery || token.is("AS");
            const bool isSet =
                token.is("SET") && place + 1 < rest.size() && rest[place + 1].kind == Token::Kind::String;
            if ((token.isAny({"CREATE", "INSERT"}) && !before.isAny({"SHOW", "."})) || isSet || followsTable) {
                statements.push_back(rest.subspan(first, place - first));
                first = place;
                hasQuery = false;
            }
        }
        statements.push_back(rest.subspan(first));
    }
    return statements;
}

class ScriptReader {
public:
    explicit ScriptReader(QString script) : m_script(std::move(script)) {
        maskSecrets(tokenize(m_script), m_script);
        m_tokens = tokenize(m_script);
    }

    std::vector<SqlQuery> read() {
        for (const Tokens statement : statementsOf(m_tokens))
            readStatement(statement);
        // With no query, the views are what the script is about, and the last of them most.
        for (auto view = m_views.rbegin(); m_hasOnlyViews && view != m_views.rend(); ++view)
            addQuery(*view);
        if (m_queries.empty())
            throw InputError({}, (QStringList{Tr::tr("The script has no query. Add its SELECT or INSERT.")} +
                                  m_withoutWatermark.mid(0, 1))
                                     .join(u' '));
        return std::move(m_queries);
    }

private:
    void readStatement(Tokens statement) {
        if (take(statement, {"CREATE"})) {
            take(statement, {"OR", "REPLACE"});
            take(statement, {"TEMPORARY"});
            take(statement, {"MATERIALIZED"});
            const bool isView = take(statement, {"VIEW"});
            if (isView || take(statement, {"TABLE"}))
                create(statement, isView);
        } else if (take(statement, {"ALTER", "TABLE"})) {
            alter(statement);
        } else if (take(statement, {"SET"})) {
            set(statement);
        } else if (take(statement, {"RESET"})) {
            std::erase_if(m_configuration,
                          [&](const auto& each) { return statement.empty() || each.first == statement[0].text; });
        } else if (statement[0].isGroup() || statement[0].isAny({"SELECT", "WITH", "INSERT", "EXPLAIN"})) {
            const auto startsQuery = [](const Token& token) {
                const Tokens first = unwrapped({&token, 1});
                return !first.empty() &&
                       (first[0].isAny({"SELECT", "WITH", "VALUES"}) || mentions(first.first(1), "SELECT"));
            };
            if (const auto query = std::ranges::find_if(statement, startsQuery); query != statement.end()) {
                m_hasOnlyViews = false;
                addQuery({query, statement.end()});
            }
        }
    }

    void set(Tokens statement) {
        for (auto [key, value] : optionsOf(statement)) {
            // The older form has no quotes, so its value may be several tokens.
            if (value != &statement.back())
                value = m_bareValues
                            .emplace_back(std::make_unique<Token>(Token{
                                Token::Kind::String, m_script.sliced(value->begin, statement.back().end - value->begin),
                                value->line, value->begin, statement.back().end}))
                            .get();
            m_configuration[key] = value;
        }
    }

    void create(Tokens statement, bool isView) {
        take(statement, {"IF", "NOT", "EXISTS"});
        const int line = statement.empty() ? 1 : statement[0].line;
        const QStringList path = takePath(statement);
        const QString name = path.value(path.size() - 1);
        const Token* list = !statement.empty() && statement[0].isGroup() ? statement.data() : nullptr;
        const Tokens query = statement.subspan(std::min(statement.size(), find(statement, {"AS"}) + 1));
        try {
            if (isView)
                m_planner.define(name, std::make_shared<const Relation>(m_planner.plan(query, list)));
            else
                m_planner.define(name, tableOf({name, line}, list, statement.first(statement.size() - query.size())));
        } catch (const InputError& error) {
            m_planner.define(name, error);
        }
        if (!query.empty() && isView) {
            m_views.push_back(query);
        } else if (!query.empty()) {
            m_hasOnlyViews = false;
            addQuery(query);
        }
    }

    std::shared_ptr<const Table> tableOf(Table table, const Token* list, Tokens clauses) {
        if (list != nullptr)
            table.define(list->inner);
        if (const std::size_t with = find(clauses, {"WITH"}) + 1; with < clauses.size() && clauses[with].isGroup()) {
            table.with = &clauses[with];
            table.options = optionsOf(table.with->inner);
        }
        if (Tokens like = clauses.subspan(find(clauses, {"LIKE"})); take(like, {"LIKE"})) {
            const QStringList path = takePath(like);
            const Table& base = m_planner.table(path.value(path.size() - 1), table.line);
            m_planner.spend((base.columns.size() + base.options.size()) * (10 + table.columns.size()), table.line);
            table.inherit(base, like.empty() ? Tokens() : Tokens(like[0].inner));
        }
        if (table.rowTime.isEmpty())
            m_withoutWatermark << Tr::tr("The table %1 has no WATERMARK clause.").arg(table.name);
        return std::make_shared<const Table>(std::move(table));
    }

    void alter(Tokens statement) {
        const QStringList path = takePath(statement);
        if (path.isEmpty() || statement.size() < 2)
            return;
        try {
            Table table = m_planner.table(path.back(), statement[0].line);
            m_planner.spend(10 * (table.columns.size() + table.options.size()), statement[0].line);
            if (take(statement, {"ADD"}) || take(statement, {"MODIFY"})) {
                table.define(unwrapped(statement));
            } else if (startsWith(statement, {"DROP", "WATERMARK"})) {
                table.rowTime.clear();
                table.watermark = {};
            } else if (take(statement, {"SET"})) {
                for (const auto& [key, value] : optionsOf(unwrapped(statement)))
                    table.options[key] = value;
            }
            m_planner.define(path.back(), std::make_shared<const Table>(std::move(table)));
        } catch (const InputError& error) {
            m_planner.define(path.back(), error);
        }
    }

    void addQuery(Tokens tokens) {
        constexpr qsizetype kExcerpt = 200;
        const qsizetype length = std::min(tokens.back().end - tokens.front().begin, kExcerpt);
        SqlQuery query{tokens[0].line, m_script.sliced(tokens.front().begin, length).simplified()};
        try {
            m_planner.spend(2000, query.line);
            query.job = jobOf(m_planner.plan(tokens), query.line, m_configuration, m_script);
            query.job->script.query = static_cast<int>(m_queries.size());
        } catch (const InputError& error) {
            query.refusalPlace = error.place();
            query.refusal = error.problem();
        }
        m_queries.push_back(std::move(query));
    }

    QString m_script;
    std::vector<Token> m_tokens;
    std::vector<std::unique_ptr<Token>> m_bareValues;
    Planner m_planner;
    Options m_configuration;
    std::vector<Tokens> m_views;
    bool m_hasOnlyViews = true;
    QStringList m_withoutWatermark;
    std::vector<SqlQuery> m_queries;
};

} // namespace
} // namespace sql

std::vector<SqlQuery> sqlQueries(const QString& script) {
    return sql::ScriptReader(script).read();
}

QString sqlWithoutSecrets(QString script) {
    sql::maskSecrets(sql::tokenize(script), script);
    return script;
}

int usualQuery(const std::vector<SqlQuery>& queries) {
    const auto first = std::ranges::find_if(queries, [](const SqlQuery& each) { return each.job.has_value(); });
    return static_cast<int>(std::min(first - queries.begin(), std::ssize(queries) - 1));
}

SqlJob sqlJob(const QString& script, std::optional<int> query) {
    const std::vector<SqlQuery> queries = sqlQueries(script);
    if (query && (*query < 0 || *query >= std::ssize(queries)))
        throw InputError(
            {},
            Tr::tr("There is no query %1: they count from 1, and the last is %2.").arg(*query + 1).arg(queries.size()));
    const auto chosen = queries.begin() + query.value_or(usualQuery(queries));
    if (!chosen->job)
        throw InputError(chosen->refusalPlace, chosen->refusal);
    SqlJob job = *chosen->job;
    job.script.text = sqlWithoutSecrets(script).toStdString();
    if (queries.size() > 1)
        job.notes.prepend(Tr::tr("Query %1 of %2, on line %3, is run; --query chooses another.")
                              .arg(job.script.query + 1)
                              .arg(queries.size())
                              .arg(chosen->line));
    return job;
}

std::optional<SqlJob> sqlJobOf(const Settings& settings) {
    try {
        return settings.sql.text.empty()
                   ? std::nullopt
                   : std::optional(sqlJob(QString::fromStdString(settings.sql.text), settings.sql.query));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace wmlab
