import { monaco } from './monaco';

export const LANGUAGE = 'mlir';

const ELEMENT_TYPE = /(?:[su]?i\d+|(?:b|t)?f\d+(?:E\dM\d\w*)?|mxi8|index|none)\b/;
const NUMBER = /0x[\da-fA-F]+|-?\d+(?:\.\d*(?:[eE][-+]?\d+)?)?/;

monaco.languages.register({ id: LANGUAGE });

monaco.languages.setLanguageConfiguration(LANGUAGE, {
  comments: { lineComment: '//' },
  brackets: [
    ['{', '}'],
    ['[', ']'],
    ['(', ')'],
  ],
  colorizedBracketPairs: [],
  wordPattern: /[%@#!^]?[\w$.]+/,
});

monaco.languages.setMonarchTokensProvider(LANGUAGE, {
  tokenizer: {
    root: [
      [/(\/\/\s*)(RUN:|CHECK[\w-]*:|expected-\w+|-----)(.*)/, ['comment', 'comment.directive', 'comment']],
      [/\/\/.*/, 'comment'],
      [/"[a-z_]\w*\.[\w.]+"(?=\s*\()/, 'op'],
      [/"(?:[^"\\]|\\.)*"?/, 'string'],
      [/%[\w$.-]+(?:#\d+)?/, 'value'],
      [/[@^][\w$.-]+/, 'symbol'],
      [/#[\w$.]+/, 'constant'],
      [/![\w$.]+/, 'type'],
      [/(?:tensor|vector|memref|tuple|complex)(?=<)/, 'type'],
      [/(?:(?:\d+|[?*]|\[\d+\])x)+(?![\dA-F]+\b)/, 'type'],
      [ELEMENT_TYPE, 'type'],
      [NUMBER, 'number'],
      [/[a-z_]\w*\.[\w.]+(?![\w.]|\s*=)|(?:return|module|call)\b/, 'op'],
      [/(?:true|false|[A-Z][A-Z\d_]+)\b/, 'constant'],
      [/[a-zA-Z_][\w$.]*/, 'name'],
      [/->|[{}()[\]<>,:=]/, 'delimiter'],
    ],
  },
});
