import type { ReactNode } from 'react';
import ReactMarkdown from 'react-markdown';
import type { Components } from 'react-markdown';
import styles from './walkthrough.module.css';

const Heading: Components['h1'] = ({ children }) => <h3>{children}</h3>;

const COMPONENTS: Components = {
  h1: Heading,
  h2: Heading,
  // Loading an image would tell its host who reads the link.
  img: ({ alt }) => alt,
  a: ({ href = '', children }) => {
    if (href.startsWith('#')) return <a href={href}>{children}</a>;
    if (!/^(https?|mailto):/i.test(href)) return children;
    return (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  },
};

const NUMBERED = /^( {0,3}\d+)([.)](?:\s|$))/gm;

/** An answer such as "4." is a number, where Markdown would see a list of one item. */
const withoutLoneItem = (text: string): string =>
  text.match(NUMBERED)?.length === 1 && text.search(NUMBERED) === 0 ? text.replace(NUMBERED, '$1\\$2') : text;

/** Notes from any link. HTML in them shows as the text that it is. */
export function Markdown({ text }: { readonly text: string }): ReactNode {
  if (text.trim() === '') return null;
  return (
    <div className={styles.markdown}>
      <ReactMarkdown components={COMPONENTS}>{withoutLoneItem(text)}</ReactMarkdown>
    </div>
  );
}
