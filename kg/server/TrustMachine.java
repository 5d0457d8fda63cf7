import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;

/** Makes the Java that runs this trust the authorities in a PEM file, such as a company proxy's, too. */
class TrustMachine {
    public static void main(String[] arguments) throws Exception {
        var file = new java.io.File(System.getProperty("java.home"), "lib/security/cacerts");
        var own = KeyStore.getInstance(file, (char[]) null);
        var all = KeyStore.getInstance("JKS"); // Unlike PKCS12, it opens without its password.
        all.load(null, null);
        for (var alias : java.util.Collections.list(own.aliases())) {
            all.setCertificateEntry(alias, own.getCertificate(alias));
        }
        var pem = new FileInputStream(arguments[0]);
        for (var certificate : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
            all.setCertificateEntry("machine-" + all.size(), certificate);
        }
        try (var output = new FileOutputStream(file)) {
            all.store(output, "changeit".toCharArray());
        }
    }
}
