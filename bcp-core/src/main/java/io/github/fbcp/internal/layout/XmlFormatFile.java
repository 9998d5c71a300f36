package io.github.fbcp.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.xml.XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.type.SqlType;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** bcp's XML format file: a RECORD of the file's fields, and a ROW of the table's columns. */
public final class XmlFormatFile {
  private static final String NAMESPACE =
      "http://schemas.microsoft.com/sqlserver/2004/bulkload/format";
  private static final Pattern FIELD_KIND =
      Pattern.compile("(Char|NChar|Native)(Fixed|Prefix|(?<!Native)Term)");

  /** A FIELD or a COLUMN, and its position among its like. */
  private record Element(FormatItems at, int position, Map<String, String> attributes) {
    String required(String name) {
      String value = attributes.get(name);
      if (value == null) {
        throw at.malformed(
            "the attribute " + (name.equals("type") ? "xsi:type" : name) + " is missing");
      }
      return value;
    }

    int number(String name, int otherwise) {
      return attributes.containsKey(name) ? at.number(name, required(name)) : otherwise;
    }
  }

  private XmlFormatFile() {}

  static FileLayout parse(String text, String codePage) {
    Map<String, Element> fields = new LinkedHashMap<>();
    Map<String, Element> columns = new LinkedHashMap<>();
    try {
      collect(text, fields, columns);
    } catch (XMLStreamException e) {
      throw Description.malformed(
          e.getLocation() == null ? 1 : e.getLocation().getLineNumber(),
          "the XML is malformed: "
              + String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", ""));
    }
    columns.forEach(
        (source, column) -> {
          if (!fields.containsKey(source)) {
            throw column.at.malformed("no FIELD has the ID " + Wording.quote(source));
          }
        });
    List<Field> layout = new ArrayList<>();
    fields.forEach((id, field) -> layout.add(field(field, columns.get(id), codePage)));
    return new FormatItems(1).checked(layout);
  }

  private static void collect(
      String text, Map<String, Element> fields, Map<String, Element> columns)
      throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // The parser prints to standard error on some document types, so it is shown none.
    int documentType = text.indexOf("<!DOCTYPE");
    if (documentType >= 0) {
      throw Description.malformed(
          text.substring(0, documentType + 1).lines().count(), "a format file has no DOCTYPE");
    }
    XMLStreamReader xml = factory.createXMLStreamReader(new StringReader(text));
    xml.nextTag();
    if (!xml.getLocalName().equals("BCPFORMAT")) {
      throw Description.malformed(xml.getLocation().getLineNumber(), "the root is not BCPFORMAT");
    }
    while (xml.hasNext()) {
      if (xml.next() == XMLStreamConstants.START_ELEMENT) {
        switch (xml.getLocalName()) {
          case "FIELD" -> add(xml, "ID", fields);
          case "COLUMN" -> add(xml, "SOURCE", columns);
          default -> {}
        }
      }
    }
  }

  private static void add(XMLStreamReader xml, String key, Map<String, Element> elements) {
    Map<String, String> attributes = new HashMap<>();
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
    }
    FormatItems at = new FormatItems(xml.getLocation().getLineNumber());
    Element element = new Element(at, elements.size() + 1, attributes);
    if (elements.put(element.required(key), element) != null) {
      throw at.malformed(key + " " + Wording.quote(element.required(key)) + " is used twice");
    }
  }

  private static Field field(Element field, @Nullable Element column, String codePage) {
    Matcher kind = FIELD_KIND.matcher(field.required("type"));
    if (!kind.matches()) {
      throw field.at.malformed(Wording.quote(field.required("type")) + " is not a kind of FIELD");
    }
    Storage storage =
        switch (kind.group(1)) {
          case "Char" -> Storage.SQLCHAR;
          case "NChar" -> Storage.SQLNCHAR;
          default ->
              column == null ? Storage.SQLBINARY : column.at.storage(column.required("type"));
        };
    String end = kind.group(2);
    int prefix = end.equals("Prefix") ? field.at.prefix(field.required("PREFIX_LENGTH")) : 0;
    int length =
        end.equals("Fixed")
            ? field.at.number("LENGTH", field.required("LENGTH"))
            : field.number("MAX_LENGTH", 0);
    String collation = field.attributes.getOrDefault("COLLATION", "");
    Charset charset = field.at.charset(storage, collation, codePage);
    String terminator = end.equals("Term") ? Terminator.unescape(field.required("TERMINATOR")) : "";
    return field.at.checked(
        new Field(
            column == null ? field.required("ID") : column.required("NAME"),
            column == null || !column.attributes.containsKey("type")
                ? FormatItems.impliedType(storage, prefix, length)
                : declaredType(column, storage == Storage.SQLNCHAR ? length / 2 : length),
            column == null || !"NO".equals(column.attributes.get("NULLABLE")),
            storage,
            prefix,
            length,
            terminator.contains("\0")
                ? Terminator.ofOctets(terminator, charset)
                : Terminator.ofText(terminator, charset),
            charset,
            collation,
            column == null ? 0 : column.position));
  }

  private static SqlType declaredType(Element column, int fieldUnits) {
    Storage type = column.at.storage(column.required("type"));
    boolean decimal = type == Storage.SQLDECIMAL || type == Storage.SQLNUMERIC;
    int size =
        decimal ? column.number("PRECISION", SqlType.UNKNOWN) : column.number("LENGTH", fieldUnits);
    int scale = column.number("SCALE", decimal ? 0 : Storage.TIME_SCALE);
    if (decimal && (size > SqlType.MAX_PRECISION || scale > SqlType.MAX_PRECISION)) {
      throw column.at.malformed("a decimal has at most 38 digits");
    }
    return type.type(size, scale);
  }

  /** Returns the file's content. */
  public static byte[] write(FileLayout layout) {
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\"?>\r\n<BCPFORMAT");
    xml.append(attribute("xmlns", NAMESPACE))
        .append(attribute("xmlns:xsi", W3C_XML_SCHEMA_INSTANCE_NS_URI))
        .append(">\r\n <RECORD>\r\n");
    List<Field> fields = layout.fields();
    for (int i = 0; i < fields.size(); i++) {
      xml.append("  <FIELD" + attribute("ID", i + 1) + framing(fields.get(i)) + "/>\r\n");
    }
    xml.append(" </RECORD>\r\n <ROW>\r\n");
    for (Field field : layout.loaded()) {
      xml.append("  <COLUMN" + attribute("SOURCE", fields.indexOf(field) + 1))
          .append(attribute("NAME", field.name()) + typeAttributes(field) + "/>\r\n");
    }
    return xml.append(" </ROW>\r\n</BCPFORMAT>\r\n").toString().getBytes(UTF_8);
  }

  private static String framing(Field field) {
    boolean wide = field.storage() == Storage.SQLNCHAR;
    String kind = wide ? "NChar" : field.storage().isText() ? "Char" : "Native";
    String rest =
        (field.length() == 0 ? "" : attribute("MAX_LENGTH", field.length()))
            + (field.collation().isEmpty() ? "" : attribute("COLLATION", field.collation()));
    if (field.isDelimited() && field.storage().isText()) {
      Terminator end = field.terminator();
      boolean asBytes = wide && end.octets().contains("\0");
      String spelled = asBytes ? end.octets() : new String(end.bytes(), field.charset());
      return attribute("xsi:type", kind + "Term")
          + attribute("TERMINATOR", Terminator.escape(spelled).replace("\\\"", "\""))
          + rest;
    } else if (!field.terminator().isEmpty()) {
      throw Failure.usage("an XML format file cannot give a native field a terminator");
    }
    return field.prefix() > 0
        ? attribute("xsi:type", kind + "Prefix") + attribute("PREFIX_LENGTH", field.prefix()) + rest
        : attribute("xsi:type", kind + "Fixed") + rest.replaceFirst("MAX_LENGTH", "LENGTH");
  }

  private static String typeAttributes(Field field) {
    SqlType type = field.type();
    if (type == null) {
      return "";
    }
    String name =
        switch (type.kind()) {
          case VARCHAR -> "SQLVARYCHAR";
          case NVARCHAR -> "SQLNVARCHAR";
          case VARBINARY -> "SQLVARYBIN";
          default -> Storage.of(type).name();
        };
    String sizes =
        switch (type.kind()) {
          case DECIMAL -> attribute("PRECISION", type.size()) + attribute("SCALE", type.scale());
          case TIME, DATETIME2, DATETIMEOFFSET -> attribute("SCALE", type.scale());
          default -> "";
        };
    return attribute("xsi:type", name) + sizes + (field.nullable() ? "" : " NULLABLE=\"NO\"");
  }

  private static String attribute(String name, Object value) {
    StringBuilder text = new StringBuilder(" " + name + "=\"");
    for (int c : value.toString().codePoints().toArray()) {
      if (c < ' ' && c != '\t' && c != '\n' && c != '\r') {
        throw Failure.usage("XML cannot hold " + Wording.quote(value.toString()))
            .use("a format file that is not XML");
      }
      text.append(c < ' ' || "&<>\"".indexOf(c) >= 0 ? "&#" + c + ";" : Character.toString(c));
    }
    return text.append('"').toString();
  }
}
