// Prints the nanoseconds that Spark takes to compare the benchmark schema with an equal one: the
// best of many runs, the first of which warm the JVM up.
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import org.apache.spark.sql.types.DataType;

public class PinAgainstSpark {
    static final int ROUNDS = 40;
    static final int CALLS = 100000;
    static final String SCHEMA = "id bigint, email string, age int,"
        + "address struct<street: string, city: string, zip: int,"
        + "               geo: struct<lat: double, lon: double>>,"
        + "events array<struct<kind: string, at: bigint, tags: array<string>,"
        + "                    attrs: map<string, string>>>,"
        + "metrics map<string, int>";

    public static void main(String[] arguments) {
        DataType left = DataType.fromDDL(SCHEMA);
        DataType right = DataType.fromDDL(SCHEMA);
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = clock.getCurrentThreadCpuTime();
            for (int call = 0; call < CALLS; call++)
                if (!DataType.equalsIgnoreCaseAndNullability(left, right))
                    throw new AssertionError("the schemas differ");
            best = Math.min(best, clock.getCurrentThreadCpuTime() - start);
        }
        System.out.println(best / CALLS);
    }
}
