package io.github.fbcp.local.storage;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The XML of Blob Storage's requests and replies. */
final class Documents {
  static final DateTimeFormatter HTTP_DATE =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  private static final int MAX_DEPTH = 32;
  private static final String PROLOG = "<?xml version=\"1.0\" encoding=\"utf-8\"?>";

  private Documents() {}

  static String error(String code) {
    return PROLOG + "<Error>" + element("Code", code) + element("Message", code) + "</Error>";
  }

  /**
   * One page of a listing.
   *
   * @param delimiter unless empty, names that hold it after the prefix are listed as one folder
   * @param marker the first name that the page may hold
   */
  static String listing(
      List<Blob> blobs, String prefix, String delimiter, String marker, int size) {
    StringBuilder page = new StringBuilder();
    String previous = "";
    String next = "";
    int entries = 0;
    for (Blob blob : blobs) {
      int cut = delimiter.isEmpty() ? -1 : blob.name().indexOf(delimiter, prefix.length());
      String name = cut < 0 ? blob.name() : blob.name().substring(0, cut + delimiter.length());
      if (name.compareTo(marker) < 0 || name.equals(previous)) {
        continue;
      }
      if (entries++ == size) {
        next = name;
        break;
      }
      page.append(cut < 0 ? entry(blob) : "<BlobPrefix>" + element("Name", name) + "</BlobPrefix>");
      previous = name;
    }
    return PROLOG
        + "<EnumerationResults ContainerName=\"stage\">"
        + element("Prefix", prefix)
        + ("<Blobs>" + page + "</Blobs>")
        + (next.isEmpty() ? "<NextMarker/>" : element("NextMarker", next))
        + "</EnumerationResults>";
  }

  /** Whether a text is free of control characters and of the others that XML cannot carry. */
  static boolean canHold(String text) {
    return text.chars().allMatch(c -> c >= ' ' && c < 0xFFFE);
  }

  /** The texts of the elements with any of some names, in order. */
  static List<String> texts(byte[] document, Set<String> names) throws Refusal {
    List<String> texts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    DefaultHandler collector =
        new DefaultHandler() {
          @Override
          public void startElement(String uri, String local, String name, Attributes attributes) {
            text.setLength(0);
          }

          @Override
          public void characters(char[] characters, int start, int length) {
            text.append(characters, start, length);
          }

          @Override
          public void endElement(String uri, String local, String name) {
            if (names.contains(name)) {
              texts.add(text.toString());
            }
          }
        };
    try {
      parser().parse(new ByteArrayInputStream(document), collector);
    } catch (SAXException | IOException e) {
      throw new Refusal(400, "InvalidXmlDocument");
    }
    return texts;
  }

  /** Not StAX, which cannot refuse a DTD, and throws unchecked exceptions at a malformed one. */
  private static SAXParser parser() {
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      SAXParser parser = factory.newSAXParser();
      parser.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
      return parser;
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalStateException("The JDK's XML parser lacks a documented setting.", e);
    }
  }

  private static String entry(Blob blob) {
    return "<Blob>"
        + element("Name", blob.name())
        + "<Properties>"
        + element("Creation-Time", HTTP_DATE.format(blob.modified()))
        + element("Last-Modified", HTTP_DATE.format(blob.modified()))
        + element("Etag", blob.etag())
        + element("Content-Length", Long.toString(blob.size()))
        + element("BlobType", "BlockBlob")
        + "</Properties></Blob>";
  }

  private static String element(String name, String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    return "<" + name + ">" + escaped + "</" + name + ">";
  }
}
