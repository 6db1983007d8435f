import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.bouncycastle.crypto.*;
import org.bouncycastle.crypto.generators.CMCEKeyPairGenerator;
import org.bouncycastle.crypto.kems.*;
import org.bouncycastle.crypto.params.*;
import org.bouncycastle.crypto.prng.FixedSecureRandom;
import org.bouncycastle.crypto.util.*;
import org.bouncycastle.pqc.crypto.hqc.*;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.bouncycastle.util.io.pem.PemWriter;

/** Bouncy Castle's side of bouncy-castle.test.ts. Keys travel as PEM files. */
class Peer {
  static final HexFormat HEX = HexFormat.of();

  static byte[] readPem(String hex) throws Exception {
    var text = new java.io.StringReader(new String(HEX.parseHex(hex)));
    return new PemReader(text).readPemObject().getContent();
  }

  static String writePem(String label, byte[] der) throws Exception {
    var text = new java.io.StringWriter();
    try (var writer = new PemWriter(text)) {
      writer.writeObject(new PemObject(label, der));
    }
    return HEX.formatHex(text.toString().getBytes());
  }

  /** Its HQC and its Classic McEliece are in different packages, with classes of the same names. */
  interface Family {
    AsymmetricCipherKeyPair keygen(String name, SecureRandom random) throws Exception;
    AsymmetricKeyParameter read(boolean isSecret, byte[] der) throws Exception;
    byte[] write(boolean isSecret, AsymmetricKeyParameter key) throws Exception;
    EncapsulatedSecretGenerator sender();
    EncapsulatedSecretExtractor receiver(AsymmetricKeyParameter key);
  }

  static class McEliece implements Family {
    public AsymmetricCipherKeyPair keygen(String name, SecureRandom random) throws Exception {
      var generator = new CMCEKeyPairGenerator();
      generator.init(new CMCEKeyGenerationParameters(
          random, (CMCEParameters) CMCEParameters.class.getField(name).get(null)));
      return generator.generateKeyPair();
    }

    public AsymmetricKeyParameter read(boolean isSecret, byte[] der) throws Exception {
      return isSecret ? PrivateKeyFactory.createKey(der) : PublicKeyFactory.createKey(der);
    }

    public byte[] write(boolean isSecret, AsymmetricKeyParameter key) throws Exception {
      return isSecret ? PrivateKeyInfoFactory.createPrivateKeyInfo(key).getEncoded()
                      : SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(key).getEncoded();
    }

    public EncapsulatedSecretGenerator sender() {
      return new CMCEKEMGenerator(new SecureRandom());
    }

    public EncapsulatedSecretExtractor receiver(AsymmetricKeyParameter key) {
      return new CMCEKEMExtractor((CMCEPrivateKeyParameters) key);
    }
  }

  static class Hqc implements Family {
    public AsymmetricCipherKeyPair keygen(String name, SecureRandom random) {
      var sets = new HQCParameters[] {HQCParameters.hqc128, HQCParameters.hqc192, HQCParameters.hqc256};
      var generator = new HQCKeyPairGenerator();
      generator.init(new HQCKeyGenerationParameters(random, sets["135".indexOf(name.charAt(3))]));
      return generator.generateKeyPair();
    }

    public AsymmetricKeyParameter read(boolean isSecret, byte[] der) throws Exception {
      return isSecret ? org.bouncycastle.pqc.crypto.util.PrivateKeyFactory.createKey(der)
                      : org.bouncycastle.pqc.crypto.util.PublicKeyFactory.createKey(der);
    }

    public byte[] write(boolean isSecret, AsymmetricKeyParameter key) throws Exception {
      var info = isSecret
          ? org.bouncycastle.pqc.crypto.util.PrivateKeyInfoFactory.createPrivateKeyInfo(key)
          : org.bouncycastle.pqc.crypto.util.SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(key);
      return info.getEncoded();
    }

    public EncapsulatedSecretGenerator sender() {
      return new HQCKEMGenerator(new SecureRandom());
    }

    public EncapsulatedSecretExtractor receiver(AsymmetricKeyParameter key) {
      return new HQCKEMExtractor((HQCPrivateKeyParameters) key);
    }
  }

  static String write(Family family, boolean isSecret, AsymmetricKeyParameter key) throws Exception {
    return writePem(isSecret ? "PRIVATE KEY" : "PUBLIC KEY", family.write(isSecret, key));
  }

  /**
   * keygen NAME SEED gives the public and the secret key.
   * encapsulate NAME PUBLIC_KEY gives a ciphertext, its secret, and the key written again.
   * decapsulate NAME SECRET_KEY CIPHERTEXT gives the secret, and the key written again.
   */
  static String answer(String[] fields) throws Exception {
    var family = fields[1].startsWith("hqc") ? new Hqc() : new McEliece();
    if (fields[0].equals("keygen")) {
      var pair = family.keygen(fields[1], new FixedSecureRandom(HEX.parseHex(fields[2])));
      return write(family, false, pair.getPublic()) + " " + write(family, true, pair.getPrivate());
    }
    boolean isSecret = fields[0].equals("decapsulate");
    var key = family.read(isSecret, readPem(fields[2]));
    if (isSecret) {
      return HEX.formatHex(family.receiver(key).extractSecret(HEX.parseHex(fields[3]))) + " "
          + write(family, isSecret, key);
    }
    var sent = family.sender().generateEncapsulated(key);
    return String.join(" ", HEX.formatHex(sent.getEncapsulation()), HEX.formatHex(sent.getSecret()),
        write(family, isSecret, key));
  }

  public static void main(String[] args) throws Exception {
    var input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null;) System.out.println(answer(line.split(" ")));
  }
}
