import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;

/** The speed peer for SQL: runs a script that ends in an INSERT as a local job. Planning is not counted. */
public final class SqlThroughput {
    public static void main(String[] args) throws Exception {
        var tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        tables.getConfig().set("parallelism.default", "1").set("pipeline.object-reuse", "true");
        TableResult last = null;
        for (String statement : Files.readString(Path.of(args[0])).strip().split(";")) last = tables.executeSql(statement);
        System.out.printf("job time %d ms%n", last.getJobClient().orElseThrow().getJobExecutionResult().get().getNetRuntime());
    }
}
