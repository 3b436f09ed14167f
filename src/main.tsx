import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './components/ui/tokens.css';
import './components/ui/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { startFileDrop } from './components/documents/file-drop';
import { App } from './components/shell/App';
import { startDoubleClickGuard } from './components/shell/double-clicks';
import { startKeys } from './components/shell/keys';
import { startNavigation } from './state/navigation';
import { startOffline } from './state/offline';
import { startPipeline } from './state/pipeline';
import { startTheme } from './state/theme';

startTheme();
startPipeline();
startNavigation();
startKeys();
startDoubleClickGuard();
startFileDrop();
startOffline();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
