// Streamlit sends this file with every rerun, so it only fetches the player and hands it the data.

export default async function mount({ parentElement, data, setTriggerValue }) {
  const lab = await import(location.origin + data.script);
  lab.loadPlotly(data.plotly);
  parentElement.view ??= new lab[data.view](parentElement);
  parentElement.view.update(data, setTriggerValue);
  return () => parentElement.isConnected || parentElement.view.close();
}
