/** Runs in the report's page, which gets its source as text, so it may use nothing from outside itself. */
export function runReportPage(): void {
  const ZOOM_SIDE = 15;
  const MIDDLE = ZOOM_SIDE >> 1;
  const ARROWS: Partial<Record<string, [number, number]>> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  const search = document.querySelector<HTMLInputElement>('[type=search]')!;
  const status = document.querySelector('select')!;
  const sections = [...document.querySelectorAll('section')];

  function applyControls(): void {
    document.body.dataset.view = document.querySelector<HTMLInputElement>('[name=view]:checked')!.value;
    const wanted = search.value.toLowerCase();
    for (const section of sections) {
      const texts = [...section.querySelectorAll('h2, p')].map((element) => element.textContent.toLowerCase());
      const found = texts.some((text) => text.includes(wanted));
      section.hidden = !found || (status.value !== '' && section.dataset.status !== status.value);
    }
  }

  function add<Tag extends keyof HTMLElementTagNameMap>(parent: Element, tag: Tag, className: string) {
    return parent.appendChild(Object.assign(document.createElement(tag), { className }));
  }

  /** A magnified patch of one picture, and a function that centres it on a pixel. */
  function addLens(zoom: Element, image: HTMLImageElement): (x: number, y: number) => void {
    const lens = add(zoom, 'div', `lens ${image.alt}`);
    const canvas = Object.assign(add(lens, 'canvas', ''), { width: ZOOM_SIDE, height: ZOOM_SIDE });
    const context = canvas.getContext('2d', { willReadFrequently: true })!;
    const value = add(lens, 'output', '');
    return (x, y) => {
      context.clearRect(0, 0, ZOOM_SIDE, ZOOM_SIDE);
      context.drawImage(image, MIDDLE - x, MIDDLE - y);
      const color = context.getImageData(MIDDLE, MIDDLE, 1, 1).data.join(' ');
      value.textContent = image.alt === 'diff' ? `pixel ${x},${y}` : `${image.alt} ${color}`;
    };
  }

  function addZoom(viewer: HTMLElement): void {
    const images = [...viewer.querySelectorAll('img')];
    const zoom = add(viewer, 'div', 'zoom');
    const lenses = images.map((image) => addLens(zoom, image));
    let [x, y] = viewer.dataset.focus?.split(',').map(Number) ?? [0, 0];
    const show = (): void => lenses.forEach((lens) => lens(x, y));
    for (const image of images) {
      image.addEventListener('pointermove', ({ clientX, clientY }) => {
        const { left, top, width } = image.getBoundingClientRect();
        [x, y] = [clientX - left, clientY - top].map((offset) => Math.floor((offset * image.naturalWidth) / width));
        show();
      });
    }
    viewer.tabIndex = 0;
    viewer.addEventListener('keydown', (event) => {
      const step = event.target === viewer && ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      [x, y] = [x + step[0], y + step[1]];
      show();
    });
    show();
  }

  document.querySelector('header')!.addEventListener('input', applyControls);
  applyControls();
  addEventListener('load', () => {
    for (const viewer of document.querySelectorAll<HTMLElement>('.viewer')) {
      const slider = viewer.querySelector('input');
      slider?.addEventListener('input', () => viewer.style.setProperty('--divide', `${slider.value}%`));
      for (const image of viewer.querySelectorAll('img'))
        image.style.setProperty('--own-width', `${image.naturalWidth}`);
      addZoom(viewer);
    }
  });
}
