import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSource;

/** Usage: SECONDS TRAIN TEST CLASS OPTION... Times fits as python_job.py does, and prints TEST's classes. */
public class WekaJob {
    public static void main(String[] args) throws Exception {
        Instances train = read(args[1]);
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        var threads = ManagementFactory.getThreadMXBean();
        Classifier model;
        double spent = 0;
        do {  // repeats let the JIT warm up; its threads and the collector's are not counted
            model = Classifier.forName(args[3], Arrays.copyOfRange(args, 4, args.length));
            System.err.println("@start " + system.getProcessCpuTime() / 1e9);
            long start = threads.getCurrentThreadCpuTime();
            model.buildClassifier(train);
            double seconds = (threads.getCurrentThreadCpuTime() - start) / 1e9;
            System.err.println("@took " + seconds);
            spent += seconds;
        } while (spent < Double.parseDouble(args[0]));
        Instances test = read(args[2]);
        for (int row = 0; row < test.numInstances(); row++) {
            System.out.println(test.classAttribute().value((int) model.classifyInstance(test.instance(row))));
        }
    }

    static Instances read(String path) throws Exception {
        Instances rows = DataSource.read(path);
        rows.setClassIndex(rows.numAttributes() - 1);
        return rows;
    }
}
