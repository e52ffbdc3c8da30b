import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/** Many checks in one JVM: {@code RunAll FOLDER NAME...}. Each NAME is a package with a job, or a file of SQL. */
public final class RunAll {
    public static void main(String[] args) throws Exception {
        for (int i = 1; i < args.length; i++) {
            try (var out = new PrintStream(Path.of(args[0], args[i] + ".out").toFile())) {
                System.setOut(out);
                try {
                    if (args[i].endsWith(".sql")) plan(Files.readString(Path.of(args[0], args[i])));
                    else Class.forName(args[i] + ".WatermarkJob").getMethod("main", String[].class).invoke(null, (Object) new String[0]);
                } catch (Exception | AssertionError error) {
                    out.println("FAILED");
                    error.printStackTrace(out);
                }
            }
        }
        System.exit(0);
    }

    private static void plan(String script) {
        var tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        for (String statement : script.replaceAll("(?m); --.*$", ";").strip().split(";")) {
            // SET belongs to the SQL client.
            if (statement.strip().startsWith("SET ")) tables.getConfig().set(statement.split("'")[1], statement.split("'")[3]);
            else if (statement.strip().startsWith("CREATE ")) tables.executeSql(statement);
            else System.out.println(tables.explainSql(statement, org.apache.flink.table.api.ExplainDetail.JSON_EXECUTION_PLAN));
        }
    }
}
