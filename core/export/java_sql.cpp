#include "core/export/java_sql.h"

#include "core/export/java_text.h"
#include "core/export/sql_code.h"
#include "core/formats/json_fields.h"

namespace wmlab {
namespace {

void addStatements(const Listing& sql, bool isExported, Listing& code) {
    const auto quoted = [isExported](const QString& text) { return javaString(text.toStdString(), isExported); };
    bool isOpen = false;
    for (const auto& [text, settings] : sql.lines) {
        // SET belongs to the SQL client.
        if (text.startsWith("SET ")) {
            code.add("        tables.getConfig().set(" + quoted(text.section(u'\'', 1, 1)) + ", " +
                         quoted(text.section(u'\'', 3, 3)) + ");",
                     settings);
        } else if (text.isEmpty()) {
            code.add({});
        } else {
            if (!isOpen)
                code.add("        tables.executeSql(String.join(\"\\n\",");
            isOpen = !text.endsWith(u';');
            const bool printsResult = &text == &sql.lines.back().text && !isExported;
            const QString closing = printsResult ? ")).print();" : "));";
            code.add("            " + (isOpen ? quoted(text) + u',' : quoted(text.chopped(1)) + closing), settings);
        }
    }
}

} // namespace

Listing javaAroundSql(const Scenario& scenario, JavaUse use) {
    const bool exported = use == JavaUse::Export;
    const Listing sql = generatedSql(scenario, exported ? SqlUse::Export : SqlUse::View);
    Listing code{.notes = sql.notes};
    if (sql.lines.empty())
        return code;
    code.add(exported ? "import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;"
                      : "import org.apache.flink.table.api.EnvironmentSettings;");
    code.add("import org.apache.flink.table.api.TableEnvironment;\n");
    code.add("/** For Flink " + qNameOf(scenario.settings.flink) + ". */", {"flink"});
    code.add("public final class WatermarkJob {\n    static void script(TableEnvironment tables) {");
    addStatements(sql, exported, code);
    code.add("    }\n\n    public static void main(String[] args) throws Exception {");
    if (!exported) {
        code.add("        script(TableEnvironment.create(EnvironmentSettings.inStreamingMode()));\n    }\n}");
        return code;
    }
    code.add("        Launcher.run(args);\n    }\n\n    static void configure(StreamExecutionEnvironment env) {");
    code.add(
        QString("        env.getConfig().setAutoWatermarkInterval(%1);").arg(javaLong(scenario.settings.interval)));
    code.add(QString("        env.setParallelism(%1);\n    }\n").arg(scenario.settings.stages.front().parallelism));
    code.add("    static void define(StreamExecutionEnvironment env, Launcher input) {");
    code.add(QString("        SqlTables.define(env, input, WatermarkJob::script, %1);\n    }\n")
                 .arg(scenario.settings.stages.size()));
    code.add(javaPart("event.java")
                 .replace("@TYPE@", "long")
                 .replace("@UNIT@", "milliseconds")
                 .replace("@INDEX@", kIndexField) +
             "\n}");
    return code;
}

} // namespace wmlab
