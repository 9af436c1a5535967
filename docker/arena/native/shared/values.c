#include "values.h"

JSValue string_of(JSContext *js, const char *bytes, size_t size) {
  size_t used = 0;
  while (used < size && (unsigned char)bytes[used] < 0x80) used++;
  if (used == size) return JS_NewStringLen(js, bytes, size);

  char *utf8 = malloc(2 * size);
  if (!utf8) abort();
  memcpy(utf8, bytes, used);
  for (size_t at = used; at < size; at++) {
    unsigned char byte = bytes[at];
    if (byte >= 0x80) utf8[used++] = 0xc0 | byte >> 6;
    utf8[used++] = byte < 0x80 ? byte : 0x80 | (byte & 0x3f);
  }
  JSValue string = JS_NewStringLen(js, utf8, used);
  free(utf8);
  return string;
}

char *bytes_of(JSContext *js, JSValueConst value, size_t *size) {
  size_t length, used = 0;
  const unsigned char *utf8 = (const unsigned char *)JS_ToCStringLen(js, &length, value);
  char *bytes = utf8 ? malloc(length + 1) : NULL;
  if (!bytes) abort();
  for (size_t at = 0; at < length; at++) {
    unsigned char lead = utf8[at];
    bytes[used++] = lead < 0x80 ? lead : lead << 6 | (utf8[++at] & 0x3f);
  }
  bytes[used] = 0;
  if (size) *size = used;
  JS_FreeCString(js, (const char *)utf8);
  return bytes;
}

int int_of(JSContext *js, JSValueConst value) {
  int32_t number = 0;
  JS_ToInt32(js, &number, value);
  return number;
}

JSValue outcome(JSContext *js, long result) { return NUMBER(result < 0 ? -errno : result); }

JSValue tuple_of(JSContext *js, JSValue *values, size_t count) {
  JSValue tuple = JS_NewArray(js);
  for (size_t index = 0; index < count; index++) JS_SetPropertyUint32(js, tuple, index, values[index]);
  return tuple;
}
