#pragma once

#include "core/sql/job.h"
#include "core/sql/table.h"

namespace wmlab::sql {

/// One reading of a table.
struct Scan {
    std::shared_ptr<const Table> table;
    Options hints;
};

/// A column of a relation.
struct Attribute {
    enum class Role { Plain, RowTime, ProcTime, WindowStart, WindowEnd, WindowTime };

    QString qualifier;
    QString name;
    Role role = Role::Plain;
    /// By scan, the table's column that it is or is made from; empty where there is none.
    QStringList origins;

    bool isTime() const { return role == Role::RowTime || role == Role::ProcTime || role == Role::WindowTime; }
};

struct PlannedStage {
    Stage stage;
    int line = 0;
    /// By the name of a field.
    std::map<QString, SqlAnchor> anchors;
    std::vector<Attribute> keys;
    /// It is the older GROUP BY TUMBLE(…).
    bool isGroupWindow = false;
};

/// Something in a query that is no stage.
struct Construct {
    int line;
    /// Translated: `a Top-N`.
    QString name;
    /// Translated sentences on what it means for time. May be empty.
    QString why;
};

/// What a table, a view or a query gives, as far as it bears on time.
struct Relation {
    std::vector<Scan> scans;
    std::vector<PlannedStage> stages;
    std::vector<Attribute> attributes;
    /// The windows that its rows have been given, which a GROUP BY or a join may yet use.
    std::optional<PlannedStage> window;
    /// The time of the first stage, and the first column that is summed.
    std::optional<Attribute> time;
    std::optional<Attribute> summed;
    /// Nothing is modelled from here on.
    std::optional<Construct> end;
    /// The last construct that was passed over because it keeps each row's time.
    std::optional<Construct> passed;
    std::vector<std::pair<int, QString>> notes;

    /// Nothing if it is none of its attributes, nor a field of one.
    std::optional<Attribute> resolve(const QStringList& path) const;
    /// The attribute that an expression gives. If it uses just one column, it has that column's origins.
    Attribute attributeOf(Tokens expression) const;
    /// The attribute that a window or a join goes by. If it is no time attribute, this ends the relation.
    std::optional<Attribute> timeFor(Tokens expression, const QString& user);
    /// Why the attribute is no time attribute, in translated sentences.
    QString whyNoTime(const Attribute& attribute) const;

    void endAt(const Construct& construct);
    void passOver(const Construct& construct);
    void approximate(int line, const QString& sentence);
    void addStage(PlannedStage planned);
};

Relation relationOf(const Scan& scan);

SqlAnchor anchorOf(Tokens tokens);

/// The job of a query. `configuration` is what was SET before it. Throws InputError if there is none.
SqlJob jobOf(Relation query, int line, const Options& configuration, const QString& script);

} // namespace wmlab::sql
