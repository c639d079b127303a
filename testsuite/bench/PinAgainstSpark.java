// For each argument, prints the nanoseconds that Spark takes to compare the benchmark schema, with
// that many extra columns, to an equal one. That is the best of many short rounds, the first of
// which warm the JVM up.
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;

public class PinAgainstSpark {
    static final int ROUNDS = 1000;
    static final int CALLS = 500;
    static final String SCHEMA = "id bigint, email string, age int,"
        + "address struct<street: string, city: string, zip: int,"
        + "               geo: struct<lat: double, lon: double>>,"
        + "events array<struct<kind: string, at: bigint, tags: array<string>,"
        + "                    attrs: map<string, string>>>,"
        + "metrics map<string, int>";

    static DataType schema(String extras) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < Integer.parseInt(extras); i++)
            text.append("source_" + i + (i % 2 == 1 ? " bigint," : " string,"));
        return DataType.fromDDL(text + SCHEMA);
    }

    static long time(ThreadMXBean clock, DataType left, DataType right) {
        long start = clock.getCurrentThreadCpuTime();
        for (int call = 0; call < CALLS; call++)
            if (!DataType.equalsIgnoreCaseAndNullability(left, right))
                throw new AssertionError("the schemas differ");
        return clock.getCurrentThreadCpuTime() - start;
    }

    public static void main(String[] arguments) {
        DataType[] lefts = Arrays.stream(arguments).map(PinAgainstSpark::schema).toArray(DataType[]::new);
        DataType[] rights = Arrays.stream(arguments).map(PinAgainstSpark::schema).toArray(DataType[]::new);
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long[] best = new long[arguments.length];
        Arrays.fill(best, Long.MAX_VALUE);
        for (int round = 0; round < ROUNDS; round++)
            for (int i = 0; i < best.length; i++)
                best[i] = Math.min(best[i], time(clock, lefts[i], rights[i]));
        for (long nanoseconds : best)
            System.out.println((double) nanoseconds / CALLS);
    }
}
